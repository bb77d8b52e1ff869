<script lang="ts">
  import Pin from '@lucide/svelte/icons/pin';
  import { Query } from '../client';
  import ShowMore from '../forms/show-more.svelte';
  import EmptyState from '../kit/empty-state.svelte';
  import { address } from '../shell/address.svelte';
  import { checks } from './api';
  import CheckRow from './check-row.svelte';

  let filter = $state('');
  let limit = $state(100);
  const list = new Query(() => checks.list(filter, limit));
</script>

<div class="page">
  <div class="row">
    <h1>Checks</h1>
    {#if list.value?.count}
      {const { count, failing } = $derived(list.value)}
      <span class="grow" role="status">
        <span class={['tag', failing ? 'deny' : 'allow']}>{count - failing} passed, {failing} failed</span>
      </span>
      <input
        class="no-print"
        type="search"
        aria-label="Filter the checks"
        placeholder="Filter"
        bind:value={filter}
      />
    {/if}
  </div>
  {#if list.error}
    <p class="notice deny" role="alert">{list.error}</p>
  {:else if list.value?.count}
    <p class="muted">
      They run again on every edit, and are saved in the scenario file, where <code>grantlab check</code> runs them
      too. Failures come first.
    </p>
    {#if list.value.total > 0}
      <ul class="card plain-list" aria-label="Checks">
        {#each list.value.items as check (check.id)}<CheckRow {check} />{/each}
      </ul>
      <ShowMore page={list.value} bind:limit />
    {:else}
      <EmptyState title="No check matches the filter" />
    {/if}
  {:else if list.value}
    <EmptyState icon={Pin} title="No checks yet">
      Ask a question and pin it with the answer that you expect. It then tells you when an edit changes that
      answer.
      {#snippet actions()}<a class="button primary" href={address.lastHref('ask')}>
          Ask a question
        </a>{/snippet}
    </EmptyState>
  {/if}
</div>

<style>
  [role='status'] {
    min-width: max-content;
  }
  ul {
    padding: 0;
  }
</style>
