<script lang="ts">
  import type { Pair } from '../../worker/what-if/compared';
  import ChangeScripts from '../advice/change-scripts.svelte';
  import { Query } from '../client';
  import { whatIf } from './api';
  import Waiting from './waiting.svelte';

  const { pair }: { pair: Pair } = $props();
  let open = $state(false);
  const scripts = new Query(() => open && whatIf.scripts(pair));
</script>

<details class="card no-print" bind:open>
  <summary>Export as SQL, CLI commands or Terraform, with the rollback</summary>
  <Waiting query={scripts} label="Writing the scripts…" />
  <!-- The script of an earlier draft must not be copied and run. -->
  {#if scripts.value}<div class="stack" inert={scripts.isSlow}>
      <ChangeScripts scripts={scripts.value} />
    </div>{/if}
</details>

<style>
  details {
    padding-block: var(--space-2);
  }
</style>
