// The types of each route's input and answer, worked out from the OpenAPI document.
import type { paths } from './openapi.js';

type Method = 'get' | 'put' | 'post' | 'patch' | 'delete';

type Operations = {
  [Path in keyof paths]: {
    [M in Method]: paths[Path][M] extends object ? { route: `${Uppercase<M>} ${Path}`; is: paths[Path][M] } : never;
  }[Method];
}[keyof paths];

type OperationAt = { [O in Operations as O['route']]: O['is'] };

/** A method and a path, such as `GET /v1/admin/agents/{slug}`. */
export type AnyRoute = keyof OperationAt;

/** Routes that give a signed card are left out, so that none goes unverified by accident. */
export type Route = Exclude<AnyRoute, `GET ${string}${'/card' | '/agent-card' | '/agent-card.json'}`>;

type Given<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;
/** A URL holds only text, so `dryRun` may be a boolean, and an answer's cursor or revision be passed as it is. */
type Spellings<P> = {
  [Name in keyof P]:
    P[Name] | (Name extends 'cursor' | 'revision' ? string | number : Name extends 'dryRun' ? boolean : never);
};
/** An interface such as `AgentCard` does not fit a free-form member's index signature. */
type WithDocuments<B> = { [Name in keyof B]: string extends keyof NonNullable<B[Name]> ? object : B[Name] };
type ParametersIn<O, Place extends string> = O extends { parameters: Partial<Record<Place, infer P>> }
  ? Spellings<Given<P>>
  : unknown;
/** A string is sent as it is, so that a card's JSON text can arrive unchanged. */
type BodyOf<O> = O extends { requestBody: { content: { 'application/json': infer B } } }
  ? { body: WithDocuments<B> | string }
  : O extends { requestBody?: { content: { 'application/json': infer B } } }
    ? { body?: WithDocuments<B> | string }
    : unknown;

/** Path and query parameters by name, and the rest of the request beside them. */
export type Input<R extends AnyRoute> = ParametersIn<OperationAt[R], 'path'> &
  ParametersIn<OperationAt[R], 'query'> &
  BodyOf<OperationAt[R]> & { headers?: Record<string, string | undefined>; signal?: AbortSignal };

/** The input may be left out when nothing in it is required. */
export type InputArgument<R extends AnyRoute> = object extends Input<R> ? [input?: Input<R>] : [input: Input<R>];

type ContentOf<Answer> = Answer extends { content: infer C extends object } ? C[keyof C] : undefined;

export type Output<R extends AnyRoute> = OperationAt[R] extends { responses: infer Answers }
  ? ContentOf<Answers[keyof Answers & (200 | 201 | 202 | 204)]>
  : never;

/** The routes whose pages end with the last item. */
export type ListRoute = {
  [R in Route]: R extends `GET ${string}`
    ? 'nextCursor' extends keyof Output<R>
      ? 'hasMore' extends keyof Output<R>
        ? never
        : R
      : never
    : never;
}[Route];

export type Item<R extends Route> = Extract<Output<R>[keyof Output<R>], unknown[]>[number];
