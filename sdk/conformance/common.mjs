// The module of the SDK in `CLUEFALL_SDK`, which scripts/sdk.sh has built.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

if (!process.env.CLUEFALL_SDK) throw new Error("CLUEFALL_SDK must name the folder of scripts/sdk.sh");

export const folder = join(process.env.CLUEFALL_SDK, "js");

/** @type {typeof import("../js/cluefall.mjs")} */
export const { load, CluefallError } = await import(pathToFileURL(join(folder, "cluefall.mjs")).href);
