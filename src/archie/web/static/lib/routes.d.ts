// The server's answer to an address. `make lint` writes "server" from the routes' Python types.
import type { Answers } from "server";

type Path<Url> = Url extends `${infer Before}?${string}` ? Before : Url;

type SameStep<Step, Pattern> = Pattern extends `{${string}}`
  ? Step extends `${string}/${string}`
    ? false
    : true
  : Step extends Pattern
    ? true
    : false;

type Fits<Asked, Route> = Route extends `${infer Pattern}/${infer Patterns}`
  ? Asked extends `${infer Step}/${infer Steps}`
    ? SameStep<Step, Pattern> extends true
      ? Fits<Steps, Patterns>
      : false
    : false
  : SameStep<Asked, Route>;

type Answer<Asked> = Asked extends keyof Answers
  ? Answers[Asked]
  : { [Route in keyof Answers]: Fits<Asked, Route> extends true ? Answers[Route] : never }[keyof Answers];

/** As `api` chooses: a request with a body is a POST. */
export type Reply<Url extends string, Body> = Body extends unknown ? Sent<Url, Body> : never;

type Sent<Url extends string, Body> = Answer<`${[Body] extends [undefined] ? "GET" : "POST"} ${Path<Url>}`>;
