// ESLint rules that report what a browser of package.json's `browserslist` lacks, by MDN's data.
// They match by name, so a member passes if any interface has one of that name in every browser.
import data from "@mdn/browser-compat-data" with { type: "json" };
import listTargets from "browserslist-to-esbuild";

const MDN_BROWSER_NAMES = { ios: "safari_ios" };
const targets = listTargets().map((target) => target.match(/([a-z]+)(.+)/).slice(1));
const versionCollator = new Intl.Collator("en", { numeric: true });

// A vendor prefix counts as support, because esbuild adds it.
function isSupported(feature) {
  return targets.every(([browser, version]) =>
    [feature.__compat.support[MDN_BROWSER_NAMES[browser] ?? browser]].flat().some((support) => {
      const added = support.version_added && support.version_added.replace("≤", "");
      // A partial implementation is "removed" by the version that completes it.
      const isRemoved = support.version_removed && !support.partial_implementation;
      return added && !isRemoved && !support.flags && versionCollator.compare(added, version) <= 0;
    }),
  );
}

// Reports `node` if `features` has any that MDN knows, and none of those is supported.
function checkFeatures(context, node, name, features) {
  const known = features.filter((feature) => feature?.__compat);
  if (known.length && !known.some(isSupported) && !context.options.includes(name)) {
    context.report({ node, message: `${name} is missing from a browser in browserslist` });
  }
}

const { builtins } = data.javascript;
const languageInterfaces = { ...builtins, ...builtins.Intl, ...data.webassembly.api };
const interfaces = { ...data.api, ...languageInterfaces };

const listMembers = (owners, name) => Object.values(owners).map((members) => members[name]);

function createScriptChecks(context) {
  return {
    "Program:exit"(node) {
      const { through, variables } = context.sourceCode.getScope(node);
      for (const { identifier } of [...through, ...variables.flatMap((v) => v.references)]) {
        const { name } = identifier;
        checkFeatures(context, identifier, name, [interfaces[name], interfaces.Window[name]]);
      }
    },
    "MemberExpression[computed=false]"({ object, property }) {
      const { name } = property;
      const owner = object.name && interfaces[object.name];
      if (owner) {
        const features = [owner[`${name}_static`], owner[name]];
        checkFeatures(context, property, `${object.name}.${name}`, features);
      } else if (/[A-Z]/.test(name) || listMembers(languageInterfaces, name).some(Boolean)) {
        // Any other single word, such as `path`, is most likely a property of our own.
        checkFeatures(context, property, name, [interfaces[name], ...listMembers(interfaces, name)]);
      }
    },
  };
}

function createStyleChecks(context) {
  const { properties, selectors, types, "at-rules": atRules } = data.css;
  const checkName = (node, name, ...groups) =>
    checkFeatures(context, node, name, groups.map((group) => group[name]));
  return {
    Atrule: (node) => checkName(node, node.name, atRules),
    "PseudoClassSelector, PseudoElementSelector": (node) => checkName(node, node.name, selectors),
    Function: (node) => checkName(node, node.name, types, types.color, types.gradient),
    Dimension: (node) => checkName(node, node.unit, types.length),
    Declaration(node) {
      const property = properties[node.property];
      if (context.options.includes(node.property)) return;
      checkName(node, node.property, properties);
      for (const { name } of node.value.children ?? []) {
        checkFeatures(context, node, `${node.property}: ${name}`, [property?.[name]]);
      }
    },
  };
}

// Each rule's options are the names that it allows.
const meta = { schema: { type: "array", items: { type: "string" } } };
export default {
  rules: {
    scripts: { meta, create: createScriptChecks },
    styles: { meta, create: createStyleChecks },
  },
};
