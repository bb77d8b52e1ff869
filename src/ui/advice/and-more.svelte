<!-- @component Says how much of a long list is left out. -->
<script lang="ts">
  import type { Page } from '../../worker/browse/named';
  import { more } from './api';

  const { page }: { page: Page<unknown> } = $props();
</script>

{#if page.total > page.items.length}<p class="muted">And {more(page)} more.</p>{/if}
