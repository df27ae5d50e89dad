"""From a hook or a transcript to the store: the worker, import, reflection and retention."""
