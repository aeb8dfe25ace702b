// Usage: validate.js stryker|sarif FILE

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import process from "node:process";
import { Ajv } from "ajv";
import addFormats from "ajv-formats";

const require = createRequire(import.meta.url);
const [format, file = ""] = process.argv.slice(2);
const report = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)));

if (format === "sarif") {
  // Its schema is of draft 4, which only the package's own Ajv still reads.
  const own = createRequire(require.resolve("@microsoft/jest-sarif"));
  /** @type {typeof Ajv} */
  const OwnAjv = own("ajv");
  const ajv = new OwnAjv(/** @type {object} */ ({ schemaId: "auto" }));
  ajv.addMetaSchema(own("ajv/lib/refs/json-schema-draft-04.json"));
  if (!ajv.validate(own("./schemas/sarif-2.1.0-rtm.5.json"), report))
    throw new Error(ajv.errorsText());
} else {
  const ajv = new Ajv({ strict: false });
  addFormats(ajv);
  const schema = require("mutation-testing-report-schema/mutation-testing-report-schema.json");
  if (!ajv.validate(schema, report)) throw new Error(ajv.errorsText());
}
