<!-- @component A lesson's text, in which `backticks` mark code. Nothing else is markup. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#each text.split(/`([^`]+)`/) as part, at (at)}{#if at % 2}<code>{part}</code>{:else}{part}{/if}{/each}
