"""All that Helpdesk knows about English: word lists, cue patterns, word frequencies and WordNet."""
