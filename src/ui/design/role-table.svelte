<!-- @component The cells of the role matrix, and the reasons for the chosen one. -->
<script lang="ts">
  import Open from '@lucide/svelte/icons/chevron-down';
  import Closed from '@lucide/svelte/icons/chevron-right';
  import { LEVELS, type RoleLevel } from '../../analysis/design/levels';
  import type { Id } from '../../model/entity';
  import { abridged, capitalised } from '../../model/wording';
  import type { RoleMatrix } from '../../worker/features/roles';
  import { questionParams } from '../ask/question-address';
  import { toastWithUndo } from '../forms/api';
  import type { UserAction } from '../kit/action';
  import EntityChip from '../kit/entity-chip.svelte';
  import MenuItems from '../kit/menu-items.svelte';
  import { attempt, toast } from '../kit/toasts.svelte';
  import { hrefOf } from '../shell/address.svelte';
  import { reported } from '../what-if/draft-actions';
  import { roles } from './api';
  import RoleCell from './role-cell.svelte';

  const { matrix, onflip }: { matrix: RoleMatrix; onflip: (catalog: Id) => void } = $props();
  const [rows, columns] = $derived([matrix.rows.items, matrix.columns.items]);
  const id = $props.id();
  let wanted = $state({ row: 0, column: 0 });
  let trigger = $state<HTMLElement>();
  const row = $derived(Math.min(wanted.row, rows.length - 1));
  const column = $derived(Math.min(wanted.column, columns.length - 1));
  const [who, target, cell] = $derived([rows[row]!, columns[column]!, matrix.cells[row]![column]!]);
  const choices = $derived(
    LEVELS.map((level) => ({
      label: capitalised(level),
      shortcut: level.charAt(0),
      checked: level === cell.level,
      run: () => set(level),
    })),
  );

  /** A cell waits for the one before it, whose change would otherwise end its work. */
  let setting: Promise<unknown> = Promise.resolve();

  async function set(level: RoleLevel): Promise<void> {
    const [{ id: whose }, { id: where }] = [who, target];
    const change = setting.then(() => roles.setCell(whose, where, level));
    setting = Promise.allSettled([change]);
    const { result, changes, still, doubt } = await change;
    if (!(await reported(Promise.resolve(result)))) return;
    const clauses = changes.map((text, at) => (at > 0 ? text.charAt(0).toLowerCase() + text.slice(1) : text));
    if (changes.length > 0) toastWithUndo([`${abridged(clauses)}.`, still, doubt].filter(Boolean).join(' '));
    else
      toast(
        still ?? (level === 'none' ? 'They have no known grant here to take.' : 'They have that already.'),
      );
  }

  function onclose(chosen?: UserAction): void {
    trigger?.focus();
    trigger = undefined;
    if (chosen) void attempt(chosen.run);
  }

  /** The letters also work while the menu is open. */
  function setByLetter(event: KeyboardEvent): void {
    const choice = choices.find(({ shortcut }) => shortcut === event.key.toLowerCase());
    if (!choice || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    onclose(choice);
  }

  function onkeydown(event: KeyboardEvent): void {
    const moves: Partial<Record<string, [number, number]>> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, columns.length - 1],
    };
    const next = event.altKey ? undefined : moves[event.key];
    if (!next) return setByLetter(event);
    event.preventDefault();
    document.getElementById(`${id}-${next.join('-')}`)?.focus();
  }
</script>

<svelte:document onkeydowncapture={(event) => trigger && setByLetter(event)} />

<div class="card matrix">
  <table role="grid" aria-label="Roles">
    <thead>
      <tr>
        <th>Principal</th>
        {#each columns as { id, type, name, short, isOpen } (id)}
          <th scope="col" class={type}>
            {#if type === 'schema'}<small class="truncate">{name.slice(0, -short.length)}</small>{/if}
            <span>
              <EntityChip {id} {type} name={short} />
              {#if isOpen !== undefined}
                <button
                  class="ghost small icon"
                  aria-label="Schemas of {name}"
                  aria-expanded={isOpen}
                  onclick={() => onflip(id)}
                >
                  {#if isOpen}<Open />{:else}<Closed />{/if}
                </button>
              {/if}
            </span>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as principal, y (principal.id)}
        <tr>
          <th scope="row"><EntityChip id={principal.id} type={principal.type} name={principal.name} /></th>
          {#each columns as container, x (container.id)}
            <td class={container.type}>
              <RoleCell
                cell={matrix.cells[y]![x]!}
                about="{principal.name} on {container.name}"
                id="{id}-{y}-{x}"
                tabindex={y === row && x === column ? 0 : -1}
                onfocus={() => (wanted = { row: y, column: x })}
                onclick={({ currentTarget }) => {
                  wanted = { row: y, column: x };
                  trigger = trigger === currentTarget ? undefined : currentTarget;
                }}
                {onkeydown}
              />
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
{#key trigger}{#if trigger}<MenuItems
      label="Level"
      groups={[choices]}
      startsAtChecked
      {trigger}
      {onclose}
    />{/if}{/key}
<section class="no-print" aria-label="Why" aria-live="polite">
  <strong><bdi>{who.name}</bdi> on <bdi>{target.name}</bdi></strong>
  <a href={hrefOf('access', { tab: 'what', ...questionParams({ ...target.place, who: who.written }) })}>
    See each object
  </a>
  <ul class="plain-list">
    {#each cell.why as sentence (sentence)}<li>{sentence}</li>{:else}<li class="muted">
        Nothing lets them read, write or manage it.
      </li>{/each}
  </ul>
</section>

<style>
  .matrix {
    position: relative;
    align-self: start;
    max-width: 100%;
    padding: 0;
    overflow: auto;
    scroll-padding: 52px 0 0 min(240px, 40cqw);
  }
  @media screen {
    .matrix {
      max-height: 60dvh;
    }
  }
  table {
    width: auto;
    border-collapse: separate;
    border-spacing: 0;
  }
  th {
    position: sticky;
    max-width: min(240px, 40cqw);
    padding: 0 var(--space-1);
    background: var(--surface);
  }
  thead th {
    top: 0;
    z-index: 1;
    padding-block: var(--space-1);
    text-align: center;
    vertical-align: bottom;
  }
  th:first-child {
    left: 0;
    z-index: 2;
    min-width: min(160px, 40cqw);
    border-right: 1px solid var(--border);
    text-align: start;
    vertical-align: middle;
  }
  thead th:first-child {
    z-index: 3;
    padding-inline: var(--space-2);
  }
  th span {
    display: flex;
    align-items: center;
    justify-content: center;
  }
  small {
    display: block;
    font-size: 0.68rem;
    font-weight: 400;
  }
  td {
    padding: 0;
  }
  .schema {
    border-left: 1px solid var(--border);
  }
  .catalog:not(:nth-child(2)) {
    border-left: 1px solid var(--border-strong);
  }
  section {
    min-height: 3lh;
    overflow-wrap: anywhere;
  }
  section a {
    margin-inline-start: var(--space-2);
  }
</style>
