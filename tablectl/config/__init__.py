"""The files that people write: config, house rules, lamp maps, profiles and supervisors."""
