<script lang="ts">
  import Search from '@lucide/svelte/icons/search';
  import ShieldCheck from '@lucide/svelte/icons/shield-check';
  import { Query } from '../client';
  import EmptyState from '../kit/empty-state.svelte';
  import { address } from '../shell/address.svelte';
  import Waiting from '../what-if/waiting.svelte';
  import { findings, PAGE_SIZE } from './api';
  import FindingGroup from './finding-group.svelte';

  const filter = $derived(address.params.filter ?? '');
  const offset = $derived(Math.max(0, (Number.parseInt(address.params.page ?? '') || 1) - 1) * PAGE_SIZE);
  const page = new Query(() =>
    findings.list({ filter, kind: address.params.kind, offset, pageSize: PAGE_SIZE }),
  );
  const chosen = $derived(page.value?.groups.find(({ kind }) => kind === address.params.kind));
  const shown = $derived(page.value?.groups.filter(({ rows }) => rows.length > 0) ?? []);
</script>

<div class="page">
  <div class="row">
    <h1>Findings</h1>
    <span class="grow">
      {#if page.value?.total}<span class="tag">{page.value.total.toLocaleString('en')}</span>{/if}
    </span>
    {#if page.value?.total || filter}
      <select
        aria-label="Kind of finding"
        value={chosen?.kind ?? ''}
        onchange={({ currentTarget }) => address.set({ kind: currentTarget.value, page: undefined })}
      >
        <option value="">Every kind</option>
        {#each page.value?.groups ?? [] as { kind, title, total } (kind)}
          <option value={kind}>{title} ({total.toLocaleString('en')})</option>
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
    {/if}
  </div>
  <Waiting query={page} label={page.progress?.label ?? 'Looking…'} />
  {#each shown as group (group.kind)}<FindingGroup {group} paged={chosen !== undefined} />{/each}
  {#if page.value?.total === 0}
    <EmptyState icon={ShieldCheck} title="No findings">
      Nothing was found of these kinds:
      <ul class="plain-list">
        {#each page.value.groups as { kind, title } (kind)}<li>{title}</li>{/each}
      </ul>
    </EmptyState>
  {:else if page.value && shown.length === 0}
    <EmptyState icon={Search} title="No finding matches">
      {#snippet actions()}<button onclick={() => address.go('findings')}>Show every finding</button>{/snippet}
    </EmptyState>
  {/if}
  {#if page.value}
    <small class="muted">
      Findings rest only on what the scenario is certain of, and are judged without compute.
    </small>
  {/if}
</div>

<style>
  select {
    max-width: 100%;
  }
</style>
