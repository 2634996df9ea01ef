// node run.mjs SCRIPT WHEEL...: run a Python script in Pyodide, with these wheels installed.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { loadPyodide } from "pyodide";

const [script, ...wheels] = process.argv.slice(2);
const pyodide = await loadPyodide();
await pyodide.loadPackage(wheels.map((wheel) => resolve(wheel)), { messageCallback: () => {} });
pyodide.runPython(readFileSync(script, "utf8"));
