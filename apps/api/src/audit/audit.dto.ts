import { Type } from '@sinclair/typebox';
import { EVENT_TYPES } from '../platform/changes/event-types.js';
import { oneOf, Optional, text, timestamp } from '../platform/http/fields.js';
import { CountdownQuery } from '../platform/http/paging.js';
import { NextCursor, Timestamp } from '../platform/http/schemas.js';

export class AuditQuery extends CountdownQuery {
  @Optional(oneOf(EVENT_TYPES))
  type?: string;

  @Optional(text(), 'The id of what was changed.')
  subject?: string;

  @Optional(text(), "A credential's id, `operator` or `schedule`.")
  actor?: string;

  @Optional(timestamp, 'Only events at or after this time.')
  since?: string;

  @Optional(timestamp, 'Only events before this time.')
  until?: string;
}

const common = { id: Type.String(), type: Type.String(), subject: Type.String(), at: Timestamp };

export const AuditEvent = Type.Object({
  ...common,
  sequence: Type.Integer(),
  actor: Type.String(),
  details: Type.Unknown(),
});
export const AuditPage = Type.Object({ events: Type.Array(AuditEvent), nextCursor: NextCursor });
export const OperatorAuditPage = Type.Object({ events: Type.Array(Type.Object(common)), nextCursor: NextCursor });
