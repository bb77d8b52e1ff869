<!-- @component Warns of chosen principals who are not assigned to the workspace, and offers to assign them. -->
<script lang="ts">
  import type { Id } from '../../model/entity';
  import { listed } from '../../model/wording';
  import { Query } from '../client';
  import { bulk, rights } from '../forms/api';
  import { explained } from './api';

  const { principals, workspace }: { principals: readonly Id[]; workspace: Id } = $props();
  const outsiders = new Query(() => rights.outsiders(principals, workspace));
</script>

{#if outsiders.value?.length}
  {const found = $derived(outsiders.value)}
  {const ids = $derived(found.map(({ id }) => id))}
  <div class="notice unknown row" role="status">
    <span class="grow">
      {listed(found.map(({ name }) => name))}
      {found.length > 1 ? 'are' : 'is'} not assigned to this workspace, so this alone may give no access.
    </span>
    <button type="button" class="small" onclick={() => explained(bulk.setMembership(ids, workspace, true))}>
      Assign now
    </button>
  </div>
{/if}
