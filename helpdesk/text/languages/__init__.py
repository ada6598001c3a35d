"""Questions that are not in English: telling their language and, with the extra `languages`, their meaning."""
