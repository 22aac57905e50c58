import { expect, test } from "vitest";
import { readMongo } from "../../../../runtime/shell/languages/mongo.js";

test.each([
  ["show dbs", {}],
  ["db.users.find({ age: { $gt: 1 }, note: 'a: drop()' }).limit(5)", {}],
  ["db.users.aggregate([{ '$out': 'copy' }])", { does: ["sends"] }],
  ["db.users.insertOne({ a: 1 })", { does: ["sends"] }],
  ["db.getSiblingDB('a').dropDatabase()", { does: ["sends", "destroys"] }],
  ["db.users['drop']()", { unknown: true }],
  ["print({ toJSON: db.users.drop })", { unknown: true }],
  ["db.users.find({ $where: 'sleep(1)' })", { unknown: true }],
  ["db.users.distinct('a').find(eval)", { unknown: true }],
  ["db.users.find({ a: { $in: [1, 2.5] } })", {}],
  ["print(process.env)", { unknown: true }],
  ["fs.readFileSync('.env')", { prints: [".env"], unknown: true }],
])("%s", (script, effects) => expect(readMongo(script)).toEqual(effects));
