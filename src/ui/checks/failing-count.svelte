<script lang="ts">
  import { app, Query } from '../client';
  import { checks } from './api';

  const failing = new Query(() => app.settled && checks.failingCount());
</script>

{#if failing.value}<span class="tag deny">{failing.value} <span class="sr-only">failing</span></span>{/if}
