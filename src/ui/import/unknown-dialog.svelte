<script lang="ts">
  import Dialog from '../kit/dialog.svelte';
  import UnknownFacts from './unknown-facts.svelte';

  const { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="What is not known" {onclose}>
  <UnknownFacts />
</Dialog>
