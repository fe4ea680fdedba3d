import { existsSync } from "node:fs";
import { type Gathered, type Gathering, gather } from "../audit/gather.js";
import type { EvidenceOptions } from "../audit/options.js";
import { type ChainFile, chainFileSchema } from "../chain/chains/custom.js";
import { assembleEvidence } from "../evidence/index.js";
import { InputError } from "../input-error.js";
import type { Card } from "../model/card.js";
import { readTextFile } from "../sources/text-file.js";
import { parseYamlFile } from "../text/yaml-file.js";
import { buildCard, type CardOptions } from "./build-card.js";
import { readClosing } from "./closing.js";
import { CHAIN_NAMES } from "./focus.js";

export interface Carding extends EvidenceOptions, Pick<Gathering, "session">, Omit<CardOptions, "chain"> {
  /** A built-in chain's name, or a YAML file. */
  chain?: string;
}

async function readChain(name: string | undefined): Promise<string | ChainFile | undefined> {
  if (name === undefined || CHAIN_NAMES.includes(name)) return name;
  if (!existsSync(name))
    throw new InputError(`--chain ${name}`, "no such chain or file", `use ${CHAIN_NAMES.join(", ")} or a YAML file`);
  return parseYamlFile(await readTextFile(name), name, chainFileSchema);
}

/** The run that was named; else this repository's newest transcript, else its receipts. */
async function gatherRun(options: Carding): Promise<Gathered> {
  const isNamed = options.transcript !== undefined || (options.logs?.length ?? 0) > 0;
  const gathered = await gather({ ...options, orLatest: !isNamed });
  const [first] = gathered.sessions;
  if (!first)
    throw new InputError("card", "no transcript or log was given or found", "name one with --transcript or --log");
  // A stored receipt is of some other run than the one asked about.
  const sessions = gathered.sessions.filter((own) => own === first || !gathered.discovered.includes(own.file));
  const found = gathered.discovered.includes(first.file)
    ? [`Read ${first.file}, which was found for this repository.`]
    : [];
  return { ...gathered, sessions, notes: found };
}

export async function makeCard(options: Carding): Promise<Card> {
  const chain = await readChain(options.chain);
  const gathered = await gatherRun(options);
  const evidence = assembleEvidence(gathered);
  if (gathered.repository) {
    const paths = typeof chain === "object" ? chain.stages.flatMap(({ artifact }) => artifact ?? []) : ["Makefile"];
    const { lookUp } = await import("../sources/git/index.js");
    evidence.lookups = await lookUp(gathered.repository, { paths, hashes: [] });
  }
  return buildCard(evidence, { ...options, chain }, gathered.notes, await readClosing(gathered));
}
