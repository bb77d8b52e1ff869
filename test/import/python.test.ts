import { expect, test } from 'vitest';
import { fullName } from '../../src/model/names';
import type { Imported } from '../../src/import/run-import';
import { importTexts, itemsOf, notesOf } from './support';

const HEADER = '# Databricks notebook source\n';
const GIVE = 'def give(who): spark.sql(f"GRANT BROWSE ON CATALOG c TO `{who}`")\n';

const grantsIn = ({ scenario }: Imported): string[] =>
  scenario
    .all()
    .flatMap((object) =>
      (object.grants ?? []).map(
        ({ to, rights }) => `${fullName(scenario, object)} ${scenario.get(to).name} ${rights}`,
      ),
    );
const holders = (imported: Imported): string =>
  Object.keys(itemsOf(imported.scenario).c?.grants ?? {})
    .sort()
    .join(' ');

test.each([
  ['for t in ["a", "b"]: give(t)', 'a b'],
  ['d = {}\nks = d.keys()\nif not ks: give("a")\nd["k"] = 1\nif ks: give("b")', 'a b'],
  ['for k, v in {"a": 1, "b": 0}.items():\n  if v: give(k)', 'a'],
  ['[give(t.upper()) for t in "a,b,c".split(",") if t != "b"]', 'A C'],
  ['give("%s_%d" % ("a", 2)); give("{}-{x}".format("b", x=3)); give("c" + str(1))', 'a_2 b-3 c1'],
  ['for t in ["a", "b", "c"]:\n  if t == "a": continue\n  give(t)\n  break', 'b'],
  ['if not True and False: give("a")\nelse: give("b")', 'b'],
  ['if False and not False or True: give("a")', 'a'],
  ['xs = ["a"]\nys = xs\nys += ["b"]\nys.remove("a")\nfor x in xs: give(x)', 'b'],
  ['def f(a, *r, b="z", **k): return "_".join([a, *r, b, k["c"]])\ngive(f("a", "r", c="c"))', 'a_r_z_c'],
  [
    'try: give("a")\nexcept Exception as e: print(f"GRANT SELECT ON x failed {e}")\nfinally: give("b")',
    'a b',
  ],
  [
    'from dataclasses import dataclass\n@dataclass\nclass C:\n  n: str\n  e: str = "d"\n  @property\n  def g(self): return f"{self.n}_{self.e}"\ngive(C("a").g)',
    'a_d',
  ],
  ['class C:\n  def __init__(self, n): self.n = n\n  def give(self): give(self.n)\nC("a").give()', 'a'],
  ['def g():\n  yield "a"\n  yield from ["b"]\nfor x in g(): give(x)', 'a b'],
  ['i = 0\nwhile i < 2:\n  give(f"t{i:02d}")\n  i += 1', 't00 t01'],
  ['n = "a"\ndef f():\n  global n\n  n = "b"\nf()\ngive(n)', 'b'],
  ['import json\nfor x in json.loads(\'{"t": ["a"]}\')["t"]: give(x)', 'a'],
  ['if unknown(): raise ValueError("no")\ngive("a")', 'a'],
  [
    'import argparse\np = argparse.ArgumentParser()\np.add_argument("--my-team", default="a")\ngive(p.parse_args().my_team)',
    'a',
  ],
  ['with f() as (x, y): give("a")', 'a'],
  [
    'def run():\n  with (\n    f(1) as x,  # why\n    g() as y,\n  ):\n    give("a")\n  give("b")\nrun()',
    'a b',
  ],
  ['with (f() + g()).cache() as x: give("a")', 'a'],
  ['x = {"k": 1., "l": 2}\ngive("a")', 'a'],
  ['def main():\n  give("a")\n  return 0\nraise SystemExit(main())', 'a'],
  ['with(f()) as x: give([k for k, *_ in [("a", 1)]][0])', 'a'],
  ['# only a comment\n# COMMAND ----------\n  \n# COMMAND ----------\ngive("a")', 'a'],
  ['a = {"a"}\nb = a\na |= {"b"}\nfor x in b: give(x)', 'a b'],
  ['for k, v in dict(zip("ab", "xy")).items(): give("".join(map(lambda c: c, [k, v])))', 'ax by'],
  ['list(map(give, ["a"]))', 'a'],
  ['try: x = {"k": "b"}["l"]\nexcept KeyError: x = "a"\ngive(x)', 'a'],
  ['try: raise ValueError()\nexcept: give("a")', 'a'],
  ['class C:\n  e = "b"\n  @classmethod\n  def use(cls, e): cls.e = e\nC().use("a")\ngive(C.e)', 'a'],
  ['class C:\n  e = "b"\nc = C()\nsetattr(c, "e", "a")\ngive(c.e)', 'a'],
  ['e = "b"\nif "spark" in globals(): pass\nglobals()["e"] = "a"\ngive(e)', 'a'],
  [
    'import os\nos.environ.update({"E": "a"}, F="b")\nos.environ |= {"G": "c"}\nfor k in ["E", "F", "G"]: give(os.getenv(k))',
    'a b c',
  ],
  ['import os\nos.environ["E"] = "a"\nos.environ.setdefault("E", "b")\ngive(os.getenv("E", "c"))', 'a'],
  ['import json\nxs = ["a"]\njson.dumps(xs)\nspark.createDataFrame(xs)\nfor x in xs: give(x)', 'a'],
  ['d = {"a": 1}\nrank = d.get\nfor x in d: give(x)', 'a'],
  ['spark.conf.set("my.g", "a")\nspark.sql("GRANT BROWSE ON CATALOG c TO ${my.g}")\ngive("b")', 'a b'],
  ['w = dbutils.widgets\nw.text("g", "b")\nw.removeAll()\nw.text("g", "a")\ngive(w.get("g"))', 'a'],
  ['def g():\n  give("a")\n  yield 1\n  give("b")\n  yield 2\nfor x in g(): break', 'a'],
  [
    'def g():\n  i = 0\n  while True:\n    yield i\n    i += 1\nfor i in g():\n  if i == 2: break\n  give(f"t{i}")',
    't0 t1',
  ],
  [
    'def h():\n  yield "a"\n  give("b")\ndef g():\n  yield from h()\n  give("c")\ndef f():\n  for x in g(): return x\ngive(f())',
    'a',
  ],
  [
    'def g():\n  try: yield 1\n  except: pass\ntry:\n  for x in g(): raise ValueError()\nexcept: give("a")',
    'a',
  ],
  ['any(give(x) or True for x in "ab"); all(map(give, "cd")); None in map(give, "ef")', 'a c e'],
  ['for i, x in enumerate(map(give, "ab")): break', 'a'],
  ['p, xs = "a", "1"\ng = (p + x for x in xs)\np, xs = "b", "2"\nfor x in g: give(x)', 'b1'],
  [
    'seen = []\nfor x in (x for x in "aa" if x not in seen):\n  seen.append(x)\n  give(x + str(len(seen)))',
    'a1',
  ],
  ['give(*(x for x in "a"))', 'a'],
  [
    'import asyncio\nasync def f(): return n\nasync def main(c): give(await c)\nn = "b"\nc = f()\nn = "a"\nasyncio.run(main(c))',
    'a',
  ],
  [
    'd = {"a": 1}\nks = d.keys()\nlist(ks)\nd["b"] = 2\nfor k in ks: give(k)\nif "b" in ks: give("c")',
    'a b c',
  ],
  [
    'd = {"k": "a", "l": "b"}\nfor i, (k, v) in enumerate(d.items()):\n  d["l"] = "c"\n  give(v + str(i))',
    'a0 c1',
  ],
  ['give("b" if [1] is [1] or 1 is True else "a")', 'a'],
  [
    'xs = []\nclass C:\n  def __enter__(self): xs.append("a")\n  def __exit__(self, *e): xs.append("b")\nwith C(): pass\nfor x in xs: give(x)',
    'a b',
  ],
  ['import os, dotenv\ndotenv.load_dotenv()\nos.environ["E"] = "a"\ngive(os.getenv("E", "b"))', 'a'],
  ['import os\nprint(os.environ.items(), os.environ.copy())\ngive(os.getenv("E", "a"))', 'a'],
  ['!pip list\ngive("a")', 'a'],
  ['spark.sql("GRANT BROWSE ON CATALOG IDENTIFIER(:c) TO b", args={"c": "c"})\ngive("a")', 'a b'],
  ['text = "GRANT BROWSE ON CATALOG c TO b"\nprint(text)\ngive("a")', 'a'],
])('%j is followed', async (code, expected) => {
  const imported = await importTexts({ 'n.py': GIVE + code });
  expect([holders(imported), notesOf(imported, 'skipped')]).toEqual([expected, '']);
});

test.each([
  ['give(unknown())', ''],
  ['give(dbutils.widgets.get("team"))', ''],
  ['if unknown(): give("a")\ngive("b")', 'b'],
  ['x = "a"\nif unknown(): x = "b"\ngive(x)', ''],
  ['xs = ["a"]\nif unknown(): xs.append("b")\nfor x in xs: give(x)', 'a'],
  ['xs = ["a"]\nif unknown(): xs.clear()\nfor x in xs: give(x)', ''],
  ['d = {"k": "a"}\nd[unknown()] = "b"\ngive(d["k"])', ''],
  ['for x in unknown(): give("a")', ''],
  ['for x in ["a", "b"]:\n  give(x)\n  if unknown(): break', 'a'],
  ['def f():\n  if unknown(): return\n  give("a")\nf()\ngive("b")', 'b'],
  ['def f():\n  if unknown(): return "a"\n  return "b"\ngive(f())', ''],
  ['if unknown(): dbutils.notebook.exit("")\ngive("a")', ''],
  ['give("a")\ndbutils.notebook.exit("")\n# COMMAND ----------\ngive("b")', 'a'],
  ['try: give("a")\nexcept: give("b")', 'a'],
  ['ok = True\ntry: spark.table("a.b.c")\nexcept: ok = False\nif not ok: give("a")', ''],
  ['retry(lambda: give("a"))', ''],
  ['run("GRANT BROWSE ON CATALOG c TO a")', ''],
  ['xs = ["a"]\nleave_out_some(xs)\nfor x in xs: give(x)', ''],
  ['d = {"k": ["a"]}\nleave_out_some(d)\nfor x in d["k"]: give(x)', ''],
  ['xs = ["a"]\ndrop = xs.remove\ndrop("a")\nfor x in xs: give(x)', ''],
  ['a = {"a"}\nb = a\na -= {"a"}\nfor x in b: give(x)', ''],
  ['map(give, ["a"])', ''],
  ['xs = (x for x in "a")\nlist(xs)\nfor x in xs: give(x)', ''],
  ['try: raise ValueError()\nexcept KeyError: give("a")', ''],
  ['e = "a"\nglobals().update(settings())\ngive(e)', ''],
  ['class C:\n  e = "a"\n  def __init__(self, **k): self.__dict__.update(k)\ngive(C(e="b").e)', ''],
  ['class C:\n  def __len__(self): return 0\nif C(): give("a")', ''],
  ['d = {"k": []}\nd[unknown()].append("a")\nfor x in d["k"]: give(x)', ''],
  ['xs = [{"g": "a"}]\nnext(x for x in xs)["g"] = "b"\nfor x in xs: give(x["g"])', ''],
  ['a, b = [], []\nif unknown(): xs = a\nelse: xs = b\nxs += ["a"]\nfor x in a: give(x)', ''],
  ['import os\nos.environ["E"] = "a"\ndel os.environ["E"]\ngive(os.getenv("E", "b"))', ''],
  ['import os\nos.environ.update(settings())\ngive(os.getenv("E", "b"))', ''],
  ['import os\nos.environ.update(**settings())\ngive(os.getenv("E", "b"))', ''],
  ['import os\nos.environ |= settings()\ngive(os.getenv("E", "b"))', ''],
  ['import os\nos.environ["E"] = "a"\nos.environ[unknown()] = "c"\ngive(os.getenv("E", "b"))', ''],
  ['import os\nos.environ["E"] = "a"\nos.environ.clear()\ngive(os.getenv("E", "b"))', ''],
  ['spark.sql("SET my.group = b")\ngive(spark.conf.get("my.group", "a"))', ''],
  ['for k in keys(): spark.conf.set(k, "b")\ngive(spark.conf.get("my.group", "a"))', ''],
  ['from dotenv import load_dotenv\nimport os\nload_dotenv()\ngive(os.getenv("E", "b"))', ''],
  ['import os\n%env E=a\ngive(os.getenv("E", "b"))', ''],
  ['import os\npatch.dict(os.environ, E="a").start()\ngive(os.getenv("E", "b"))', ''],
  ['import os\ne = os.environ if unknown() else {}\ne["E"] = "a"\ngive(os.getenv("E", "b"))', ''],
  ['import os\nos.environ = {"E": "a"}\ngive(os.getenv("E", "b"))', ''],
  ['import os\ngive("a" if os.getenv("E") is None else "b")', ''],
  ['def g():\n  give("a")\n  yield 1\nx = g()', ''],
  ['async def f(): give("a")\nf()', ''],
  ['next(give(x) for x in "ab")', ''],
  ['list(zip("x", map(give, "abc")))', ''],
  ['any(give(x) or unknown() for x in "ab")', 'a'],
  ['g = (x for x in "ab")\ng.send(None)\nfor x in g: give(x)', ''],
  ['def g():\n  x = yield 1\n  give("a")\nfor x in g(): break', ''],
  ['xs = []\ndef g(): yield xs.append("a")\nlist(g() if unknown() else [])\nfor x in xs: give(x)', ''],
  ['for x in sorted("ab", key=rank):\n  give(x)\n  break', ''],
  ['class C:\n  def __eq__(self, other): return True\ngive("a" if C() == None else "b")', ''],
  ['if len({unknown(), "b"}) == 2: give("a")', ''],
  ['pass', ''],
])('%j leaves grants unknown', async (code, expected) => {
  const imported = await importTexts({ 'n.py': `spark.sql("CREATE CATALOG c")\n${GIVE}${code}` });
  expect(holders(imported)).toBe(expected);
  expect(notesOf(imported, 'skipped')).toContain('not applied');
  expect(itemsOf(imported.scenario).c?.unknown).toContain('grants');
  expect(imported.scenario.ofType('group').filter(({ implicit }) => !implicit)).toHaveLength(
    expected ? 1 : 0,
  );
});

test('a generator and the loop over it take turns', async () => {
  const code = `${GIVE}def g():
  for who in "ab":
    give(who)
    yield who
for who in g(): spark.sql("REVOKE BROWSE ON CATALOG c FROM b" if who == "a" else "SELECT 1")`;
  expect(holders(await importTexts({ 'n.py': code }))).toBe('a b');
});

test('a variable that the environment may have been given is asked for', async () => {
  const cells = ['%env E=a', `import os\n${GIVE}give(os.getenv("E", "b"))`];
  const files = { n: HEADER + cells.join('\n# COMMAND ----------\n') };
  const imported = await importTexts(files);
  expect([holders(imported), imported.asked.map(({ key }) => key)]).toEqual([
    '',
    expect.arrayContaining(['set:E']),
  ]);
  expect(holders(await importTexts(files, { 'set:E': 'a' }))).toBe('a');
});

test('statements in a list are read with their line, and names are filled in queries too', async () => {
  const imported = await importTexts({
    n: `${HEADER}cat = "lab"
todo = [f"GRANT USE CATALOG ON CATALOG {cat} TO \`readers\`", f"GRANT SELECT ON SCHEMA {cat}.core TO \`readers\`"]
for one in todo:
    spark.sql(one)
spark.sql(f"DELETE FROM {cat}.core.docs WHERE id = {unknown()}")
spark.sql(f"SHOW GRANTS ON CATALOG {cat}")`,
  });
  expect(grantsIn(imported)).toEqual(['lab readers USE CATALOG', 'lab.core readers SELECT']);
  expect(notesOf(imported, 'skipped')).toBe('');
  expect(imported.scenario.ofType('catalog')[0]?.origins?.[0]?.at).toBe('n:5');
});

test('only what access depends on is asked for, and never a secret', async () => {
  const code = `${GIVE}dbutils.widgets.text("env", "dev")
dbutils.widgets.text("rows", "10")
dbutils.widgets.text("token", "hunter2")
print(dbutils.widgets.get("rows"))
spark.sql(f"CREATE CONNECTION k TYPE http OPTIONS (t '{dbutils.widgets.get('token')}')")
give("a" if dbutils.widgets.get("env") == "prod" else "b")`;
  const imported = await importTexts({ 'n.py': code }, { 'set:env': 'prod' });
  expect(holders(imported)).toBe('a');
  expect(imported.asked.map(({ key }) => key).filter((key) => key.startsWith('set:'))).toEqual(['set:env']);
  expect(JSON.stringify([imported.asked, imported.notes, imported.scenario.all()])).not.toContain('hunter2');
});

test('notebooks keep their own defaults, and follow %run and imports', async () => {
  const imported = await importTexts({
    'r/a.py': `${HEADER}cat = "one"\n# COMMAND ----------\n# MAGIC %run ./lib/open\n`,
    'r/b.py': `${HEADER}from tools.sql import browse\ncat = "two"\nspark.sql(browse(cat))`,
    'r/lib/open.py': `${HEADER}spark.sql(f"GRANT BROWSE ON CATALOG {cat} TO g")`,
    'r/src/tools/sql.py': 'def browse(name): return f"GRANT BROWSE ON CATALOG {name} TO h"',
  });
  expect([grantsIn(imported), notesOf(imported, 'skipped')]).toEqual([['one g BROWSE', 'two h BROWSE'], '']);
});

test('a notebook reads and writes what its code names, and no more only if all is followed', async () => {
  const notebook = async (more: string): Promise<unknown> => {
    const code = `${HEADER}spark.sql("USE CATALOG c")
spark.read.table("s.a").createOrReplaceTempView("v")
spark.sql("SELECT * FROM v JOIN s.b").write.mode("append").saveAsTable("c.s.out")\n${more}`;
    const { scenario } = await importTexts({ 'etl.py': code }, { workspace: 'w' });
    const [{ reads = [], writes = [], unknown } = {}] = scenario.ofType('notebook');
    const names = (refs: typeof reads): unknown =>
      refs.map((ref) => (typeof ref === 'string' ? ref : scenario.get(ref).name));
    return [names(reads), names(writes), unknown?.includes('reads')];
  };
  expect(await notebook('')).toEqual([['a', 'b'], ['out'], false]);
  expect(await notebook('helper(spark)')).toEqual([['a', 'b'], ['out'], true]);
});

test('a syntax error names its line and costs only its cell', async () => {
  const imported = await importTexts({
    n: `${HEADER}${GIVE}# COMMAND ----------\nx = 1\nfor in:\n# COMMAND ----------\ngive("a")`,
  });
  expect([holders(imported), notesOf(imported, 'skipped')]).toEqual([
    'a',
    expect.stringMatching(/^n:5 This is not valid Python/),
  ]);
});

test.each([
  'while True: pass',
  'def f(): f()\nf()',
  's = "ab"\nwhile True: s += s',
  'x = [1]\nwhile True: x = x + x',
  `x = ${'['.repeat(400)}${']'.repeat(400)}`,
])('a limit stops %.30j', async (code) =>
  expect(notesOf(await importTexts({ 'n.py': code }), 'skipped')).toMatch(/more than [\d,]+ /),
);

test('Scala literals are read outside blocks', async () => {
  const imported = await importTexts({
    n: '// Databricks notebook source\nval t = "a"\nspark.sql(s"GRANT BROWSE ON CATALOG c TO $t")\nxs.foreach { x =>\n spark.sql("GRANT BROWSE ON CATALOG c TO b") }',
  });
  expect([holders(imported), notesOf(imported, 'skipped')]).toEqual(['a', expect.stringMatching(/^n:5 /)]);
});

test('SQL that mentions spark.sql in a comment is SQL', async () => {
  expect(
    holders(await importTexts({ s: '-- spark.sql.ansi.enabled=false\nGRANT BROWSE ON CATALOG c TO a;' })),
  ).toBe('a');
});

test('a place in a Jupyter notebook names its cell', async () => {
  const cells = [{ cell_type: 'code', source: [GIVE, 'give(unknown())'] }];
  expect(notesOf(await importTexts({ 'n.ipynb': { cells, nbformat: 4 } }), 'skipped')).toMatch(
    /^n.ipynb \(cell 1\):1 /,
  );
});

test.each([
  ["ALTER TABLE c.s.t ALTER COLUMN x SET TAGS ('pii')", 'c.s.t', 'columns'],
  ['ALTER TABLE c.s.t ADD COLUMN y INT MASK c.s.m', 'c.s.t', 'columns'],
  ['CREATE OR REPLACE TABLE c.s.t (x INT) WITH ROW FILTER c.s.m ON (x)', 'c.s.t', 'rowFilter'],
  ['CREATE OR REPLACE FUNCTION c.s.m(x INT) RETURN x', 'c.s.m', 'exempts'],
])('%j, which may not run, leaves what it changes unknown', async (sql, name, key) => {
  const code = `spark.sql("CREATE TABLE c.s.t (x INT); CREATE FUNCTION c.s.m(x INT) RETURN 0")
if unknown(): spark.sql("${sql}")`;
  expect(itemsOf((await importTexts({ 'n.py': code })).scenario)[name]?.unknown).toContain(key);
});
