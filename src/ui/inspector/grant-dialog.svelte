<!-- @component Gives rights on one object or several, to one holder or several. -->
<script lang="ts">
  import type { Right } from '../../model/rights';
  import { untrack } from 'svelte';
  import { meaningOf } from '../../reference/glossary';
  import type { EntriesKey, Id } from '../../model/entity';
  import { FIELDS, targetsOf } from '../../model/fields';
  import { Query } from '../client';
  import { refusalOf, rights } from '../forms/api';
  import RefList from '../forms/ref-list.svelte';
  import Dialog from '../kit/dialog.svelte';
  import { search } from '../kit/entity-search';
  import { lastQuestion } from './ask-about';
  import Outsiders from './outsiders.svelte';

  const { on, key, onclose }: { on: readonly Id[]; key: EntriesKey; onclose: () => void } = $props();
  const id = $props.id();
  const offer = new Query(() => rights.offered(on, key));
  const single = $derived('single' in FIELDS[key]);
  const words = $derived(
    key === 'bindings'
      ? { verb: 'Bind', title: 'Bind', holders: 'Workspaces', rights: 'Access' }
      : {
          verb: key === 'denies' ? 'Deny' : 'Grant',
          title: key === 'denies' ? 'Deny on' : 'Grant on',
          holders: 'Principals',
          rights: key === 'grants' || key === 'denies' ? 'Privileges' : FIELDS[key].label,
        },
  );
  let to = $state.raw<readonly Id[]>([]);
  let chosen = $state.raw<Right[]>(untrack(() => (key === 'bindings' ? ['read-write'] : [])));
  let problem = $state<string>();

  /** Whoever the open question is about is the likeliest holder. */
  const asked = new Query(async () => {
    const { who } = await lastQuestion();
    const found = who ? await search.find(who, { types: targetsOf('account', key), limit: 1 }) : [];
    return found.find(({ written }) => written === who);
  });

  function toggle(right: Right): void {
    if (single) chosen = [right];
    else chosen = chosen.includes(right) ? chosen.filter((other) => other !== right) : [...chosen, right];
  }

  async function give(): Promise<void> {
    if (to.length === 0) problem = `Add at least one to ${words.holders}.`;
    else if (chosen.length === 0) problem = `Choose from ${words.rights}.`;
    else problem = refusalOf(await rights.change('give', { on, key, to, rights: chosen }));
    if (!problem) onclose();
  }
</script>

{#if offer.value}
  {const { subject, choices, workspace, type } = $derived(offer.value)}
  <Dialog title="{words.title} {subject}" {onclose} onsubmit={give}>
    <fieldset class="stack" style:--gap="var(--space-1)">
      <legend>{words.holders}</legend>
      <RefList
        label={words.holders}
        scope={{ types: targetsOf('account', key), workspace }}
        value={to}
        onchange={(ids) => (to = ids as Id[])}
      />
      {#if asked.value && to.length === 0}
        {const { id: holder, name } = $derived(asked.value)}
        <small class="muted">
          In your question:
          <button type="button" class="link" onclick={() => (to = [holder])}>
            <span>Add <bdi>{name}</bdi></span>
          </button>
        </small>
      {/if}
    </fieldset>
    {#if workspace !== undefined}<Outsiders principals={to} {workspace} />{/if}
    <fieldset>
      <legend>{words.rights}</legend>
      <div class="choices">
        {#each choices as right, at (right)}
          <div class="choice">
            <label>
              <input
                type={single ? 'radio' : 'checkbox'}
                name="right"
                aria-describedby="{id}-{at}"
                checked={chosen.includes(right)}
                onchange={() => toggle(right)}
              />
              {right}
            </label>
            <small class="muted" id="{id}-{at}">{type && meaningOf(type, right)}</small>
          </div>
        {:else}
          <p class="muted">These objects have none in common.</p>
        {/each}
      </div>
    </fieldset>
    {#if key === 'bindings'}<p class="muted">{FIELDS.bindings.hint}</p>{/if}
    {#snippet footer()}
      {#if problem}<p class="notice deny" role="alert">{problem}</p>{/if}
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="primary">{words.verb}</button>
    {/snippet}
  </Dialog>
{:else if offer.error}
  <Dialog title="Nothing to {words.verb.toLowerCase()}" size="small" {onclose}><p>{offer.error}</p></Dialog>
{/if}

<style>
  .choices {
    columns: 2 200px;
  }
  .choice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    column-gap: var(--space-2);
    break-inside: avoid;
  }
  .choice small {
    flex-basis: 100%;
    margin: -4px 0 4px 23px;
  }
  .choice small:empty {
    display: none;
  }
  .notice {
    width: 100%;
  }
</style>
