<!-- @component Warns, where a dialog covers the draft's strip, that what it hands over is of the draft. -->
<script lang="ts">
  import { app } from '../client';
</script>

{#if app.isDrafted}
  <p class="notice unknown">This includes the changes of the what-if draft.</p>
{/if}
