import { agentCardHandler } from '@a2a-js/sdk/server/express';
import express from 'express';

export function listener({ path, body }) {
  const card = JSON.parse(body);
  return express().use(path, agentCardHandler({ agentCardProvider: async () => card }));
}
