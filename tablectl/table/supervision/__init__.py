"""What a supervisor does: sessions, changes of rules or dice, notes and PINs."""
