"""What is made from a journal: lists, exports, audits, dispute packets and reports."""
