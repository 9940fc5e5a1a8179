"""Takes commands and readings through to the journal, and the result out to the displays."""
