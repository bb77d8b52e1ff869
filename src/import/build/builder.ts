import { type Entity, type Id } from '../../model/entity';
import type { Scenario } from '../../model/scenario';
import { Gatherer } from './gatherer';
import { Managers } from './managers';
import { Principals } from './principals';
import { Securables } from './securables';
import { Workspaces } from './workspaces';

/** Gathers what files say, by name, on top of a scenario. `finish` turns it into a valid one. */
export class Builder extends Gatherer {
  readonly principals = new Principals(this);
  readonly securables: Securables = new Securables(this, (): Id => this.workspaces.current());
  readonly workspaces = new Workspaces(this);
  readonly managers = new Managers(this);

  defaultCatalog(fallback = 'main'): string {
    const hint = 'For short names that come before any USE CATALOG.';
    return this.report.ask({ key: 'catalog', label: 'Default catalog', fallback, hint });
  }

  defaultSchema(): string {
    const hint = 'For short names that come before any USE SCHEMA.';
    return this.report.ask({ key: 'schema', label: 'Default schema', fallback: 'default', hint });
  }

  /** Who ran the scripts, if the user has said. */
  runner(): Entity | undefined {
    const hint = 'They own what it creates. With no answer, those owners stay unknown.';
    const name = this.report.ask({ key: 'run-by', label: 'Who ran the script', fallback: '', hint });
    return name ? this.principals.named(name) : undefined;
  }

  /** A builder that goes on from this one's result. */
  next(scenario: Scenario, report = this.report): Builder {
    const next = new Builder(scenario, report);
    next.principals.continueFrom(this.principals);
    next.workspaces.continueFrom(this.workspaces);
    return next;
  }
}
