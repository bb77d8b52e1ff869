<!-- @component The guardrails that a change breaks, for where its whole difference is out of sight. -->
<script lang="ts">
  import type { Pair } from '../../worker/what-if/compared';
  import { Query } from '../client';
  import Waiting from '../what-if/waiting.svelte';
  import { guardrails } from './api';

  const { pair }: { pair: Pair } = $props();
  const broken = new Query(() => guardrails.brokenBy(pair));
</script>

<Waiting query={broken} label="Checking the guardrails…">
  {#each broken.value ?? [] as text, index (index)}<p class="notice deny">{text}</p>{/each}
</Waiting>
