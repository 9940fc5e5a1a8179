from tests.support.pages import key_roll, shows, type_on_pad

THROWER_IS_LARGEST = """() => {
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const largest = Math.max(...[...document.querySelectorAll("main *")].map(size));
    return size(document.querySelector("#thrower b")) === largest;
}"""


def test_a_two_shot_round(table, view):
    table()
    box, dealer, players = view("box"), view("stick"), view("players")
    box.click("#game-change")
    box.click("#commit")
    for press in "#seating", "#sit-1", "#sit-2", "#sit-5", "#commit":
        dealer.click(press)
    for player, die in (1, 2), (2, 5), (5, 1):
        shows(players, thrower=f"{player}DRAWS")
        shows(dealer, thrower=f"{player}DRAWS")
        dealer.click(f"#first-{die}")
    shows(players, thrower="shooter2THROWS", seat_1="fader")

    dealer.click("#do-stake")
    type_on_pad(dealer, 100)
    for press in "#shots-2", "#set", "#do-cover", "#pad-6", "#pad-0", "#set":
        dealer.click(press)
    shows(players, stake="Two-shot€100", uncovered="€40", money="To coverplayer 5")
    for press in (
        "#do-cover",
        "#set",
        "#do-side-bet",
        "#for-shooter-5",
        "#for-fader-1",
        "#pad-2",
        "#pad-0",
        "#set",
    ):
        dealer.click(press)
    shows(players, money="Player 2€60Player 5€40Side bets5 v 1€20")

    key_roll(dealer, 13)
    shows(players, thrower="fader1THROWS")
    key_roll(dealer, 12)
    shows(players, banner="SHOOTER WINS HALF", thrower="GO ON?")
    dealer.click("#go-on")
    key_roll(dealer, 66)
    shows(players, take="1€120", pay="2€575€57", cut="€6", thrower="shooter5THROWS")
    players.wait_for_function(THROWER_IS_LARGEST)
