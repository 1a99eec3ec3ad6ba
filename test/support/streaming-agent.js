import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { AgentCard, Message, Task, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { agentCardHandler, jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';
import { onCleanUp } from './processes.js';
import { sampleCard } from './tenants.js';

/**
 * An agent on the official SDK, with no authentication of its own, which keeps every request in `seen`.
 * It echoes a message, except "work": that starts a task, which ends only when the test calls `finish`.
 */
export async function streamingAgent() {
  const app = express();
  const listener = app.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  onCleanUp(() => listener.close().closeAllConnections());

  const { port } = listener.address();
  const supportedInterfaces = Object.entries({ 'HTTP+JSON': 'rest', JSONRPC: 'rpc' }).map(
    ([protocolBinding, path]) => ({ url: `http://127.0.0.1:${port}/${path}`, protocolBinding, protocolVersion: '1.0' }),
  );
  const agent = { port, supportedInterfaces, seen: [] };

  async function execute({ userMessage, taskId, contextId }, bus) {
    const heard = userMessage.parts[0].content.value;
    if (heard === 'work') {
      const finished = new Promise((resolve) => (agent.finish = resolve));
      bus.publish(AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_WORKING' } })));
      await finished;
      const status = { state: 'TASK_STATE_COMPLETED' };
      bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status })));
    } else {
      const parts = [{ text: `heard ${heard}` }];
      bus.publish(AgentEvent.message(Message.fromJSON({ messageId: randomUUID(), role: 'ROLE_AGENT', parts })));
    }
    bus.finished();
  }

  const card = AgentCard.fromJSON(sampleCard("The agent's own card", { supportedInterfaces }));
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), { execute, async cancelTask() {} });
  const options = { requestHandler, userBuilder: UserBuilder.noAuthentication };
  app.use(({ method, url, headers }, response, next) => {
    agent.seen.push({ method, url, headers });
    // The SDK asks nginx not to buffer. Other agents do not, so the configuration must not depend on it.
    const setHeader = response.setHeader.bind(response);
    response.setHeader = (name, value) => (/^x-accel-buffering$/i.test(name) ? response : setHeader(name, value));
    next();
  });
  for (const prefix of ['', '/second'])
    app.use(`${prefix}/.well-known/agent-card.json`, agentCardHandler({ agentCardProvider: requestHandler }));
  app.use('/rest', restHandler(options)).use('/rpc', jsonRpcHandler(options));
  app.use((_, response) => response.send('from the agent'));
  return agent;
}
