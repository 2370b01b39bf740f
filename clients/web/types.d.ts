// openapi.d.ts is generated from the server's /openapi.json: see docs/web.md.
import type { components } from "./openapi";

declare global {
  type Api = components["schemas"];
  type Game = Api["Game"];
  type Scene = Required<Api["Scene"]>;
  type SceneCell = Required<Api["SceneCell"]>;
  type SceneLink = Required<Api["SceneLink"]>;
  type SceneBody = Required<Api["SceneBody"]>;
  type SceneFleet = Required<Api["SceneFleet"]>;
  /** A shape that stands in one place, and so can be tapped. */
  type Shape = SceneCell | SceneBody | SceneFleet;
  type Point = { x: number; y: number };

  type Schema = Record<string, any>;
  type Prompt = { code: string; message: string; answers: string[] };
  type Outcome = { line: number; text: string; status: string; message: string | null };
  type View = { turn: number; prompts: Prompt[]; outcomes: Outcome[]; [field: string]: any };

  type Child = Node | string | number | false | null | undefined | Child[];
  /** What a screen is given. `signal` aborts when the player leaves it. */
  type Visit = { id: string; query: URLSearchParams; signal: AbortSignal };
}
