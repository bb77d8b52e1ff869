<script lang="ts">
  import { app } from '../client';
  import Tree from './tree.svelte';
</script>

{#key app.scenarioId}<Tree />{/key}
