<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { formatCount } from '../../model/wording';
  import { Query } from '../client';
  import { unknowns } from '../import/api';
  import { showUnknown } from '../import/import-files';
  import NothingYet from '../import/nothing-yet.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import { address } from '../shell/address.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import { findings, PAGE_SIZE } from './api';
  import FindingGroup from './finding-group.svelte';

  const filter = $derived(address.params.filter ?? '');
  const offset = $derived(Math.max(0, (Number.parseInt(address.params.page ?? '') || 1) - 1) * PAGE_SIZE);
  const request = $derived({ filter, kind: address.params.kind, offset, pageSize: PAGE_SIZE });
  const first = new Query(() => findings.list(request, true));
  const started = $derived(first.value !== undefined || first.error !== undefined);
  const whole = new Query(() => started && findings.list(request));
  /** The quick kinds are shown until all are in, but never taken for a clean bill. */
  const page = $derived(
    whole.value ?? (first.value?.groups.some(({ rows }) => rows.length > 0) ? first.value : undefined),
  );
  const extent = new Query(() => unknowns.extent());
  const waiting = $derived(started ? whole : first);
  const chosen = $derived(page?.groups.find(({ kind }) => kind === address.params.kind));
  const shown = $derived(page?.groups.filter(({ rows }) => rows.length > 0) ?? []);
</script>

<div class="stack">
  {#if page?.total || filter}
    <div class="row">
      <select
        aria-label="Kind of finding"
        value={chosen?.kind ?? ''}
        onchange={({ currentTarget }) => address.set({ kind: currentTarget.value, page: undefined })}
      >
        <option value="">Every kind</option>
        {#each page?.groups ?? [] as { kind, title, total } (kind)}
          <option value={kind}>{title} ({formatCount(total)})</option>
        {/each}
      </select>
      <input
        type="search"
        aria-label="Filter by object or principal"
        placeholder="Object or principal"
        value={filter}
        oninput={({ currentTarget }) =>
          address.set({ filter: currentTarget.value, page: undefined }, { replace: true })}
      />
    </div>
  {/if}
  <Waiting query={waiting} label={waiting.progress?.label ?? 'Looking…'} />
  {#each shown as group (group.kind)}<FindingGroup {group} paged={chosen !== undefined} />{/each}
  {#if page?.total === 0 && extent.value === 'empty'}
    <NothingYet>
      Here you see grants that do nothing, data that is open to everyone, and jobs that are broken.
    </NothingYet>
  {:else if page?.total === 0}
    <EmptyState
      icon={ShieldCheck}
      title={extent.value === 'partial' ? 'No findings in what is known' : 'No findings'}
    >
      <details>
        <summary>What was looked for</summary>
        <ul class="plain-list">
          {#each page.groups as { kind, title } (kind)}<li>{title}</li>{/each}
        </ul>
      </details>
    </EmptyState>
  {:else if page && shown.length === 0}
    <EmptyState icon={Search} title="No finding matches">
      {#snippet actions()}<button onclick={() => address.go('findings')}>Show every finding</button>{/snippet}
    </EmptyState>
  {/if}
  {#if page}
    <small class="muted">
      Findings rest only on what the scenario is certain of, and are judged without compute.
      {#if extent.value === 'partial'}<button class="link no-print" onclick={showUnknown}>
          What is not known…
        </button>{/if}
    </small>
  {/if}
</div>

<style>
  select {
    max-width: 100%;
  }
</style>
