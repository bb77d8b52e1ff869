<!-- @component For a read in an imported estate: a policy that no file listed may still filter or mask it. -->
<script lang="ts">
  import { Query } from '../client';
  import { imports } from './api';

  const partial = new Query(() => imports.mayLackPolicies());
</script>

{#if partial.value}
  <small class="muted">
    A filter or mask policy that was not imported would still apply, and is not shown here.
  </small>
{/if}
