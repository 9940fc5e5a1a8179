from tablectl.config.supervisors_file import Roster, save_roster

PIN = "907856"


def with_supervisor(folder):
    """Gives the config's line."""
    roster = Roster("5a17", {})
    roster.hashes["night boss"] = roster.hashed(PIN)
    save_roster(folder / "supervisors.json", roster)
    return 'supervisors = "supervisors.json"'
