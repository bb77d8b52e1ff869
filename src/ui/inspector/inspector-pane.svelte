<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Query } from '../client';
  import { selection } from '../kit/selection.svelte';
  import { inspector } from './api';
  import BulkEdit from './bulk-edit.svelte';
  import EntityDetails from './entity-details.svelte';

  const several = $derived(selection.ids.length > 1);
  const inspected = new Query(async () => {
    const { id } = selection;
    const found = id === undefined || several ? undefined : await inspector.inspect(id);
    // It was deleted, or its creation was undone.
    if (!found && !several && selection.id === id) selection.select();
    return found;
  });
</script>

{#key several || inspected.value?.subject.id}
  <div>
    <button
      class="ghost icon"
      aria-label="Close the inspector"
      title="Close (])"
      onclick={() => selection.select()}
    >
      <X />
    </button>
    {#if several}<BulkEdit ids={selection.ids} />{:else if inspected.value}<EntityDetails
        {...inspected.value}
      />{/if}
  </div>
{/key}

<style>
  button {
    position: absolute;
    top: var(--space-2);
    right: var(--space-2);
  }
  div {
    position: relative;
    flex: 1;
    min-height: 0;
    padding-bottom: var(--space-5);
    overflow-y: auto;
  }
</style>
