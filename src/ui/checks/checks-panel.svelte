<!-- @component What must hold: guardrails, then pinned questions. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Plus from '@lucide/svelte/icons/plus';
  import { Query } from '../client';
  import ShowMore from '../forms/show-more.svelte';
  import { attempt } from '../kit/toasts.svelte';
  import { download } from '../kit/transfer';
  import { address } from '../shell/address.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import { checks, guardrails, openGuardrail } from './api';
  import CheckRow from './check-row.svelte';
  import GuardrailRow from './guardrail-row.svelte';
  import StarterList from './starter-list.svelte';

  const FEW = 5;
  let filter = $state('');
  const limits = $state({ guardrails: 100, checks: 100 });
  const tally = new Query(() => checks.tally());
  const rules = new Query(() => guardrails.list(filter, limits.guardrails));
  const pinned = new Query(() => checks.list(filter, limits.checks));
  const save = async (): Promise<void> => download('guardrails.yaml', await guardrails.file());
</script>

{#if tally.value?.count}
  {const { count, failing } = $derived(tally.value)}
  <div class="row">
    <span role="status">
      {#if tally.isSlow}<span class="tag">Checking…</span>{:else}<span
          class={['tag', failing ? 'deny' : 'allow']}
        >
          {count - failing} passed, {failing} failed
        </span>{/if}
    </span>
    <small class="muted grow">They run again on every edit, and in <code>grantlab check</code>.</small>
    {#if count > FEW || filter}<input
        class="no-print"
        type="search"
        aria-label="Filter the checks"
        placeholder="Filter"
        bind:value={filter}
      />{/if}
  </div>
{/if}

<section class="stack" aria-labelledby="guardrails">
  <div class="row">
    <h2 id="guardrails" class="grow">Guardrails</h2>
    {#if rules.value?.total}
      <button
        class="ghost no-print"
        title="A file of them alone fits any scenario"
        onclick={() => attempt(save)}
      >
        <Download /> Save as a file
      </button>
    {/if}
    <button class="no-print" onclick={() => openGuardrail([{ name: '', never: ['read'] }])}>
      <Plus /> New guardrail
    </button>
  </div>
  <Waiting query={rules} label="Judging the guardrails…" />
  {#if rules.value?.total}
    <ul class="card plain-list" aria-label="Guardrails">
      {#each rules.value.items as row (row.id)}<GuardrailRow {row} />{/each}
    </ul>
    <ShowMore page={rules.value} bind:limit={limits.guardrails} />
  {:else if rules.value}
    <p class="muted">
      {filter
        ? 'None matches the filter.'
        : 'Say a rule once, such as “contractors never read personal data”, and it holds for everyone and everything, also for what comes later.'}
    </p>
  {/if}
  {#if rules.value && !filter}<StarterList isFolded={rules.value.total > 0} />{/if}
</section>

<section class="stack" aria-labelledby="pinned">
  <h2 id="pinned">Pinned questions</h2>
  <Waiting query={pinned} label="Running the checks…" />
  {#if pinned.value?.total}
    <ul class="card plain-list" aria-label="Checks">
      {#each pinned.value.items as check (check.id)}<CheckRow {check} />{/each}
    </ul>
    <ShowMore page={pinned.value} bind:limit={limits.checks} />
  {:else if pinned.value?.count}
    <p class="muted">None matches the filter.</p>
  {:else if pinned.value}
    <p class="muted">
      <a href={address.lastHref('ask')}>Ask a question</a> and pin it with the answer that you expect. It then tells
      you when an edit changes that answer.
    </p>
  {/if}
</section>

<style>
  [role='status'] {
    min-width: max-content;
  }
  h2 {
    min-width: max-content;
  }
  small {
    min-width: 14em;
  }
  section {
    --gap: var(--space-2);
  }
  ul {
    padding: 0;
  }
</style>
