// Reads {file name: source} as JSON from stdin, and prints {file name: unsupported features}.
import { json } from "node:stream/consumers";
import listTargets from "browserslist-to-esbuild";
import { transformSync } from "esbuild";
import { ESLint } from "eslint";

const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId.startsWith("browserSupport/") });
const findings = {};
for (const [name, source] of Object.entries(await json(process.stdin))) {
  const filePath = `desktop/leaffall_desktop/page/static/${name}`;
  const [{ messages }] = await eslint.lintText(source, { filePath });
  findings[name] = messages.map(({ message }) => message.split(" is missing")[0]);
  // The syntax is supported if there is nothing left to lower.
  const loader = name.split(".").at(-1);
  const lowerSource = (target) => transformSync(source, { loader, target }).code;
  if (lowerSource(listTargets()) !== lowerSource("esnext")) findings[name].push("syntax");
}
console.log(JSON.stringify(findings));
