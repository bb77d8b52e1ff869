import { cached } from '../../model/maps';
import type { FilePlace } from '../build/report';
import { BUILT_INS } from './built-ins';
import { callOutside, supposeUnused } from './databricks';
import { evaluate } from './expressions';
import { loop, sequence } from './iteration';
import { BREAK, CONTINUE, Machine, NEXT, PastStepLimit, RETURN, Stop, type Surroundings } from './machine';
import { runStatement } from './statements';
import { hasPart, parsePython, PythonSyntaxError, type Syntax } from './syntax';
import { Closure, Dict, PythonInstance, listed, Opaque, PythonScope, UNKNOWN } from './values';
import type { CallArguments, FunctionDefinition, Items, LoopTurn, PythonValue } from './values';

/** Follows the Python of one notebook or file, cell after cell, to what it does to Databricks. */
export class Program extends Machine {
  readonly #globals = new PythonScope();
  readonly #modules = new Map<string, PythonInstance>();
  /** The functions that are being called, each with the branch in which that began. */
  readonly #active = new Map<FunctionDefinition, number>();
  readonly #isGenerator = new Map<Syntax, boolean>();
  #end: 'exit' | 'error' | 'limit' | undefined;

  /** `trees` keeps what was parsed, for another reading of the same code. */
  constructor(
    surroundings: Surroundings,
    private readonly trees: Map<string, readonly Syntax[]>,
  ) {
    super(surroundings);
  }

  /** Why later cells may not run, if so. */
  get ending(): string | undefined {
    return this.#end === 'exit' || this.#end === 'error' ? 'The code ends before this' : this.doubt;
  }

  /** A cell of another language has a `scope` of its own. */
  runCell(code: string, start: FilePlace, scope = this.#globals): void {
    scope.names.set('__name__', '__main__');
    const run = (): number => this.#runCode(code, start, scope);
    this.#guarded(() => {
      if (this.ending && this.#end) this.suppose(run, this.ending);
      else run();
    });
  }

  finish(): void {
    this.#guarded(() => supposeUnused(this));
  }

  #runCode(code: string, start: FilePlace, scope: PythonScope): number {
    try {
      const statements = cached(this.trees, code, () => parsePython(code));
      return this.within(start, () => this.block(statements, scope));
    } catch (error) {
      if (!(error instanceof PythonSyntaxError)) throw error;
      const place = { file: start.file, line: (start.line ?? 1) + error.line };
      this.effects.push({ is: 'unread', place, why: error.message });
      // It may be valid to another version of Python, and then changes the names that it mentions.
      for (const name of new Set(code.match(/\w+(?=\s*(?:\+?=(?!=)|\.(?:append|extend|update)\b))/g)))
        this.assign(scope, name, UNKNOWN);
      return NEXT;
    }
  }

  #guarded(work: () => void): void {
    if (this.#end === 'limit') return;
    try {
      work();
    } catch (error) {
      if (error instanceof Stop) this.#end = error.isExit ? 'exit' : 'error';
      else if (error instanceof PastStepLimit) this.#end = 'limit';
      else throw error;
      if (this.#end === 'exit') return;
      const cause =
        error instanceof PastStepLimit ? `${error.message}, which is the limit` : 'raises an error';
      const place = this.stoppedAt ?? this.place;
      this.effects.push({ is: 'unread', place, why: `The code ${cause}, so what follows is not read.` });
    }
  }

  module(name: string): PythonInstance | undefined {
    const found = this.surroundings.module(name, this.start.file);
    if (!found) return undefined;
    const loaded = this.#modules.get(found.file);
    if (loaded) return loaded;
    const module = new PythonInstance(new PythonScope(), 'module');
    this.#modules.set(found.file, module);
    module.scope.names.set('__name__', name);
    const own = new Set(this.uncalled);
    this.#runCode(found.code, { file: found.file, line: 1 }, module.scope);
    for (const definition of this.uncalled) if (!own.has(definition)) this.uncalled.delete(definition);
    return module;
  }

  evaluate(node: Syntax, scope: PythonScope): PythonValue {
    return this.nested(() => evaluate(this, node, scope));
  }

  block(statements: readonly Syntax[], scope: PythonScope): number {
    for (const [at, statement] of statements.entries()) {
      this.line = statement.line;
      const exits = this.nested(() => runStatement(this, statement, scope));
      if (!(exits & NEXT)) return exits;
      const others = exits & (BREAK | CONTINUE | RETURN);
      if (others)
        return this.either(
          () => this.block(statements.slice(at + 1), scope),
          () => others,
        );
    }
    return NEXT;
  }

  loop(over: PythonValue, body: LoopTurn): number {
    return loop(this, over, body);
  }

  sequence(value: PythonValue): Items {
    return sequence(this, value);
  }

  call(callee: PythonValue, given: CallArguments): PythonValue {
    if (callee instanceof Closure) return this.#callClosure(callee, given);
    if (callee instanceof PythonInstance && callee.kind.endsWith('class'))
      return this.#construct(callee, given);
    const path = callee instanceof Opaque ? callee.path : '';
    const builtIn = BUILT_INS.get(path);
    if (!builtIn) return callOutside(this, path, given);
    return given.isOpen ? UNKNOWN : builtIn(this, given, given.listed[0] ?? null);
  }

  #construct(ownClass: PythonInstance, given: CallArguments): PythonValue {
    const { scope, kind, fields } = ownClass;
    const object = new PythonInstance(new PythonScope(scope), 'object', [], ownClass);
    for (const [at, name] of (kind === 'dataclass' ? fields : []).entries()) {
      const value = at < given.listed.length ? given.listed[at] : given.named.get(name);
      if (value !== undefined || given.isOpen)
        object.scope.names.set(name, value === undefined ? UNKNOWN : value);
    }
    const start = scope.names.get(kind === 'dataclass' ? '__post_init__' : '__init__');
    if (start instanceof Closure)
      this.call(new Closure(start.definition, object), kind === 'class' ? given : listed());
    return object;
  }

  #scopeOfCall({ definition, self }: Closure, given: CallArguments): PythonScope {
    const scope = new PythonScope(definition.scope.isClass ? definition.scope.outer : definition.scope);
    const values = self === undefined ? [...given.listed] : [self, ...given.listed];
    const named = new Map(given.named);
    for (const { name, star, fallback } of definition.parameters) {
      let value = star || values.length === 0 ? named.get(name) : values.shift();
      named.delete(name);
      if (star === '*') value = this.items(values.splice(0), 'tuple');
      if (star === '**') {
        const dict = (value = new Dict(this.branch));
        for (const [key, each] of named) dict.set(key, each);
      }
      if (given.isOpen && (star || value === undefined)) value = new Opaque(name === 'spark' ? name : '');
      scope.names.set(name, value !== undefined ? value : fallback !== undefined ? fallback : UNKNOWN);
    }
    return scope;
  }

  #callClosure(closure: Closure, given: CallArguments): PythonValue {
    const { definition } = closure;
    const { body, isAsync } = definition;
    this.uncalled.delete(definition);
    const result = (): PythonValue => {
      const scope = this.#scopeOfCall(closure, given);
      const exits = this.#runBody(definition, scope);
      return exits === undefined
        ? UNKNOWN
        : this.common(exits & NEXT ? [...scope.returns, null] : scope.returns);
    };
    if (!cached(this.#isGenerator, body, () => hasPart(body, /^yield$/)))
      return isAsync ? this.lazy((turn) => turn(result())) : result();
    const generator = this.lazy((turn) => {
      const scope = Object.assign(this.#scopeOfCall(closure, given), { yields: turn });
      const exits = this.#runBody(definition, scope) ?? this.loop(UNKNOWN, turn);
      return scope.returns.length > 0 ? NEXT : exits & NEXT;
    });
    // One that is sent values is not followed to where it stops.
    return Object.assign(generator, { isUsed: hasPart(body, /^YieldExpression$/) });
  }

  /** Gives the ways in which it ends, or nothing for recursion on a condition that is not known, which would not end. */
  #runBody(definition: FunctionDefinition, scope: PythonScope): number | undefined {
    const { body, start } = definition;
    const began = this.#active.get(definition);
    if (began !== undefined && began !== this.branch)
      return void this.effects.push({ is: 'call', place: this.place });
    this.#active.set(definition, this.branch);
    try {
      return this.within(start, () => {
        if (body.type === 'Body') return this.block(body.parts, scope);
        scope.returns.push(this.evaluate(body, scope));
        return RETURN;
      });
    } finally {
      if (began === undefined) this.#active.delete(definition);
    }
  }
}
