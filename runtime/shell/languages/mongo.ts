// Reads a script for the MongoDB shell. It is JavaScript, so only chains of known calls on literals are understood.
import { readCode } from "./code.js";
import { type LanguageReader, mergeEffects, type ProgramEffects } from "./language.js";

const calls = (names: string): RegExp => new RegExp(`^(?:${names.replace(/\n */g, "")})$`);

const READING = calls(`find|findOne|aggregate|count|countDocuments|estimatedDocumentCount|distinct|explain|sort|limit|
  skip|project|hint|pretty|toArray|stats|status|version|serverStatus|hello|currentOp|getName|getIndexes|getCollection|
  getCollectionNames|getCollectionInfos|getSiblingDB|print|printjson|stringify|ObjectId|ISODate|Date|UUID|NumberLong`);

const WRITING = calls(`insert(?:One|Many)?|update(?:One|Many)?|replaceOne|findOneAnd(?:Update|Replace)|save|
  create(?:Index|Indexes|Collection|User)|renameCollection|dropIndex(?:es)?`);

const DESTROYING = calls("drop|dropDatabase|drop(?:All)?(?:User|Role)s?|delete(?:One|Many)|remove|findOneAndDelete");

/** The shell's own commands that only list or choose. */
const LISTING = /^[ \t]*(?:show (?:dbs|databases|collections|tables)|use [\w-]+)[ \t\r;]*$/gm;

/** A string without escapes, a name with the mark that follows it, a bracket that opens a list, or any other character. */
const TOKEN = /"[^"\\\n]*"|'[^'\\\n]*'|([\w$]+)(?:\s*([(.:])\s*\[*)?|[,:]\s*\[+|\S/g;

export const readMongo: LanguageReader = (program) => {
  const effects = [...program.replace(LISTING, "").matchAll(TOKEN)].map(readToken);
  if (!effects.some((effect) => effect.unknown)) return mergeEffects(effects);
  const { prints = [], writes = [] } = readCode(program);
  return mergeEffects([...effects, { prints, writes }]);
};

function readToken([text, name, mark]: RegExpMatchArray): ProgramEffects {
  const word = name ?? text.slice(1, -1);
  if (word === "dropDatabase") return { does: ["sends", "destroys"] };
  if (word === "$out" || word === "$merge") return { does: ["sends"] };
  if (/^\$(?:where|function|accumulator)$/.test(word)) return { unknown: true };
  if (name === undefined) return /^(?:["'].*["']|[,:][\s[]*|[.;{}\])-])$/.test(text) ? {} : { unknown: true };
  if (mark === "(") {
    if (DESTROYING.test(name)) return { does: ["sends", "destroys"] };
    if (WRITING.test(name)) return { does: ["sends"] };
    return READING.test(name) ? {} : { unknown: true };
  }
  // A name that is neither called, nor a key, nor the start of a chain could hand a function to one that calls it.
  return mark !== undefined || /^(?:\d+|true|false|null|new|length)$/.test(name) ? {} : { unknown: true };
}
