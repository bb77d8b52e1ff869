<!-- @component Gives rights on one object or several, to one holder or several. -->
<script lang="ts">
  import type { EntriesKey, Id } from '../../model/entity';
  import { FIELDS, targetsOf } from '../../model/fields';
  import { Query } from '../client';
  import { refusalOf, rights } from '../forms/api';
  import RefList from '../forms/ref-list.svelte';
  import Dialog from '../kit/dialog.svelte';
  import { attempt } from '../kit/toasts.svelte';

  const { on, key, onclose }: { on: readonly Id[]; key: EntriesKey; onclose: () => void } = $props();
  const offer = new Query(() => rights.offered(on, key));
  const single = $derived('single' in FIELDS[key]);
  const words = $derived(
    key === 'bindings'
      ? { verb: 'Bind', title: 'Bind', holders: 'Workspaces', rights: 'Access' }
      : {
          verb: 'Grant',
          title: 'Grant on',
          holders: 'Principals',
          rights: key === 'grants' ? 'Privileges' : FIELDS[key].label,
        },
  );
  let to = $state.raw<readonly Id[]>([]);
  let chosen = $state.raw<string[]>([]);
  let problem = $state<string>();

  function toggle(right: string): void {
    if (single) chosen = [right];
    else chosen = chosen.includes(right) ? chosen.filter((other) => other !== right) : [...chosen, right];
  }

  async function give(): Promise<void> {
    problem = refusalOf(await rights.change('give', { on, key, to, rights: chosen }));
    if (!problem) onclose();
  }
</script>

{#if offer.value}
  {const { subject, choices, workspace } = $derived(offer.value)}
  <Dialog title="{words.title} {subject}" {onclose} onsubmit={() => attempt(give)}>
    <fieldset class="stack" style:--gap="var(--space-1)">
      <legend>{words.holders}</legend>
      <RefList
        label={words.holders}
        scope={{ types: targetsOf('account', key), workspace }}
        value={to}
        onchange={(ids) => (to = ids as Id[])}
      />
    </fieldset>
    <fieldset>
      <legend>{words.rights}</legend>
      <div class="choices">
        {#each choices as right (right)}
          <label>
            <input
              type={single ? 'radio' : 'checkbox'}
              name="right"
              checked={chosen.includes(right)}
              onchange={() => toggle(right)}
            />
            {right}
          </label>
        {:else}
          <p class="muted">These objects have none in common.</p>
        {/each}
      </div>
    </fieldset>
    {#if key === 'bindings'}<p class="muted">{FIELDS.bindings.hint}</p>{/if}
    {#snippet footer()}
      {#if problem}<p class="notice deny" role="alert">{problem}</p>{/if}
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="primary" disabled={to.length === 0 || chosen.length === 0}>{words.verb}</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .choices {
    columns: 2 200px;
  }
  label {
    display: flex;
    break-inside: avoid;
  }
  .notice {
    width: 100%;
  }
</style>
