<script lang="ts">
  import type { Proposal } from '../../worker/advice/proposal';
  import { Query } from '../client';
  import { proposals } from './api';
  import ChangeScripts from './change-scripts.svelte';

  const { proposal, fileName }: { proposal: Proposal; fileName?: string } = $props();
  const scripts = new Query(() => proposals.scripts(proposal));
</script>

{#if scripts.error}<p class="notice deny" role="alert">{scripts.error}</p>{/if}
{#if scripts.value}<ChangeScripts scripts={scripts.value} {fileName} />{/if}
