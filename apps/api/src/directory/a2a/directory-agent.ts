import { randomUUID } from 'node:crypto';
import { AgentCard, type ListTasksResponse, Message, type Part, type SendMessageRequest } from '@a2a-js/sdk';
import {
  ContentTypeNotSupportedError,
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from '@a2a-js/sdk/errors';
import type { A2ARequestHandler } from '@a2a-js/sdk/server';
import { Problem } from '../../platform/errors/problem.js';
import { readInput } from '../../platform/http/input.js';
import { SearchArguments } from '../arguments.js';
import { isJsonObject } from '../json-rpc.js';
import type { Visit } from '../visits.js';
import { matchesText } from './matches-text.js';

/** The SDK reads only the capabilities of a handler's card. */
const CAPABILITIES_ONLY = AgentCard.fromJSON({ capabilities: { extendedAgentCard: true } });

function noTask(): never {
  throw new TaskNotFoundError('No such task. This agent answers at once, and keeps no tasks.');
}

function noStreaming(): never {
  throw new UnsupportedOperationError('This agent does not stream. Send a message instead.');
}

function noPush(): never {
  throw new PushNotificationNotSupportedError('This agent sends no push notifications.');
}

/** Text parts are the query. A data part adds the other arguments, and may hold the query too. */
function searchAsked(parts: Part[]): SearchArguments {
  const texts: string[] = [];
  const data: Record<string, unknown>[] = [];
  for (const { content } of parts) {
    if (content?.$case === 'raw' || content?.$case === 'url')
      throw new ContentTypeNotSupportedError('This agent reads text and data parts, and no files.');
    if (content?.$case === 'text' && typeof content.value === 'string') texts.push(content.value);
    else if (content?.$case === 'data' && isJsonObject(content.value)) data.push(content.value);
    else throw new RequestMalformedError('Each part must hold text, or data that is a JSON object.');
  }
  const [given, another] = data;
  if (another) throw new RequestMalformedError('Send at most one data part.');
  if (typeof given?.query === 'string') texts.push(given.query);
  else if (given?.query !== undefined) throw new RequestMalformedError('query: must be text.');
  return readInput(SearchArguments, { ...given, query: texts.join(' ') });
}

/** Answers one request. It makes no tasks, so any replica can take the next. */
export class DirectoryAgent implements A2ARequestHandler {
  /** The SDK rewrites a card field by field, which breaks its signature. The transport sends the signed text instead. */
  wasAskedForCard = false;

  constructor(private readonly visit: Visit) {}

  async sendMessage({ message }: SendMessageRequest): Promise<Message> {
    if (!message?.messageId || !message.parts.length)
      throw new RequestMalformedError('The message needs a messageId and at least one part.');
    if (typeof message.contextId !== 'string') throw new RequestMalformedError('The contextId must be text.');
    if (message.taskId) noTask();
    try {
      const asked = searchAsked(message.parts);
      const matches = await this.visit.search(asked);
      return Message.fromJSON({
        messageId: randomUUID(),
        contextId: message.contextId || randomUUID(),
        role: 'ROLE_AGENT',
        parts: [
          { text: matchesText(matches, asked.offset), mediaType: 'text/plain' },
          { data: matches, mediaType: 'application/json' },
        ],
      });
    } catch (error) {
      throw error instanceof Problem ? new RequestMalformedError(error.message) : error;
    }
  }

  getAgentCard(): Promise<AgentCard> {
    return Promise.resolve(CAPABILITIES_ONLY);
  }

  getAuthenticatedExtendedAgentCard(): Promise<AgentCard> {
    this.wasAskedForCard = true;
    return this.getAgentCard();
  }

  listTasks(): Promise<ListTasksResponse> {
    return Promise.resolve({ tasks: [], nextPageToken: '', pageSize: 0, totalSize: 0 });
  }

  getTask = noTask;
  cancelTask = noTask;
  sendMessageStream = noStreaming;
  resubscribe = noStreaming;
  createTaskPushNotificationConfig = noPush;
  getTaskPushNotificationConfig = noPush;
  listTaskPushNotificationConfigs = noPush;
  deleteTaskPushNotificationConfig = noPush;
}
