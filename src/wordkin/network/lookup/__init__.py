"""From the spelling of a term to its senses."""
