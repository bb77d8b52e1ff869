<!-- @component Leads a sandbox that has its parts to a first grant, a second workspace and a binding. -->
<script lang="ts">
  import { askHref } from '../ask/question-address';
  import { feature, Query } from '../client';
  import { openCreate, openGrant } from '../forms/open';
  import VerdictBadge from '../kit/verdict-badge.svelte';

  const api = feature<typeof import('../../worker/features/first-steps')>('first-steps');
  const tour = new Query(() => api.tour());
</script>

{#if tour.value}
  {const { user, table, catalog, answers } = $derived(tour.value)}
  <div class="row">
    {#if !answers.some(({ result }) => result === 'allow')}
      <p role="status">
        <strong>Let {user} read {table}.</strong> Each red step below is something missing. Select the object that
        it names in the tree and use Grant, or apply the fix under the steps.
      </p>
    {:else if answers.length < 2}
      <p role="status">
        <strong>{user} can read {table}.</strong> Grants belong to the metastore, so they hold in every workspace
        that is attached to it.
      </p>
      <button class="primary" onclick={() => openCreate({ types: ['workspace'] })}>
        Add a second workspace
      </button>
    {:else if !catalog.bound}
      <p role="status">
        <strong>The catalog is open to both workspaces.</strong> A binding keeps it to the ones that you choose,
        whatever the grants say.
      </p>
      <button class="primary" onclick={() => openGrant([catalog.id], 'bindings')}>
        Bind {catalog.name} to one
      </button>
    {:else}
      <p role="status">
        <strong>Your sandbox is built.</strong> Open each answer to see what the binding does. From here, New adds
        groups, views, jobs and more.
      </p>
    {/if}
  </div>
  {#if answers.length > 1}
    <div class="row">
      {#each answers as { workspace, question, result } (workspace)}
        <a class="button" href={askHref(question)}>
          <span class="truncate">Read from <bdi>{workspace}</bdi></span>
          <VerdictBadge verdict={result} />
        </a>
      {/each}
    </div>
  {/if}
{/if}

<style>
  p {
    flex: 1 1 24em;
    min-width: 0;
  }
  a {
    max-width: 100%;
  }
</style>
