// Preloaded into a server, this prints each route that its two routers are given.
import { METHODS } from 'node:http';
import express from 'express';
import FindMyWay from 'find-my-way';

function announce(prototype, name, describe) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    console.error(`route: ${describe(this, args)}`);
    return original.apply(this, args);
  };
}

for (const method of [...METHODS, 'ALL']) {
  announce(express.Route.prototype, method.toLowerCase(), ({ path }) => `${method} ${path}`);
}
announce(FindMyWay.prototype, 'on', (_router, args) => `${args.at(-1).method} ${args[1]}`);
