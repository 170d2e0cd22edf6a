from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from random import Random
from typing import Any

import pytest
from PIL import Image, ImageChops, ImageStat
from PIL.JpegImagePlugin import JpegImageFile

from rendering import Labels, LastPlay, Plate, Scene, Theme, draw, encode, render, warm_up
from rendering.layout import HEIGHT, PLATE_HEIGHT, POINTS, WIDTH, Layout, Spot
from rules.cube import Cube
from rules.dice import Roll
from rules.notation import parse_position
from rules.position import BAR, Position, Step
from rules.seats import BySeat, Seat
from rules.variants import Variant

WHITE, BLACK = Seat.WHITE, Seat.BLACK
PLATES = BySeat(Plate("White", 1), Plate("Black", 0))
LAYOUT = Layout(home_left=False)


def scene(mine: str = "24 13x5 8x2 5", theirs: str = "bar 13x5 6x4", /, **changes: Any) -> Scene:
    position = parse_position(Variant.SHORT, mine, theirs)
    plain = Scene(Variant.SHORT, position, WHITE, PLATES, Labels("pips", "to 5"), turn=WHITE)
    return replace(plain, **changes)


def named(name: str, fallback_name: str = "") -> Scene:
    return scene(plates=PLATES.set(WHITE, Plate(name, 1, fallback_name)))


def on_a_phone(shown: Scene) -> Image.Image:
    """Without colour, which must never be the only cue."""
    return Image.open(BytesIO(render(shown))).convert("L").reduce(3)


def changed(one: Scene, other: Scene) -> tuple[int, int, int, int] | None:
    return ImageChops.difference(draw(one), draw(other)).getbbox()


def around(image: Image.Image, spot: Spot, reach: int) -> Image.Image:
    return image.crop((spot.x - reach, spot.y - reach, spot.x + reach, spot.y + reach))


def brightness(image: Image.Image, spot: Spot) -> float:
    return ImageStat.Stat(around(image, spot, 12).convert("L")).mean[0]


def test_a_frame_is_a_jpeg_of_the_promised_shape() -> None:
    warm_up()
    image = Image.open(BytesIO(render(scene())))
    assert (image.format, image.size) == ("JPEG", (1080, 900))


def test_drawing_on_a_frame_does_not_touch_the_next() -> None:
    before = render(scene())
    draw(scene()).paste("red", (0, 0, WIDTH, HEIGHT))
    render(scene("6x15", "barx2", banner="Mars", roll=Roll(2, 2)))
    assert render(scene()) == before


def test_threads_do_not_draw_over_each_other() -> None:
    scenes = [scene(str(point), "bar", near=near) for point in range(1, 13) for near in Seat]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(render, scenes)) == [render(shown) for shown in scenes]


@pytest.mark.parametrize("theme", Theme)
def test_the_busiest_board_fits_the_size_limit_in_one_pass(theme: Theme) -> None:
    steps = tuple(Step(source, 6, hit=True) for source in (BAR, 18, 17, 16))
    busy = scene(
        "24 23 22 21 20 19 15 14 13x2 12x2 11x2 10",
        "barx2 24x2 23x2 22x2 21x2 20 19 18 17 16",
        plates=BySeat(Plate("Белые " * 9, 10), Plate("Чёрные " * 9, 10)),
        roll=Roll(6, 6),
        cube=Cube(64, BLACK),
        last=LastPlay(WHITE, steps, Roll(6, 6)),
        theme=theme,
    )
    jpeg, blank = render(busy), encode(Image.new("RGB", (8, 8)))
    assert len(jpeg) < 100_000
    assert JpegImageFile(BytesIO(jpeg)).quantization == JpegImageFile(BytesIO(blank)).quantization


def test_a_picture_too_detailed_for_the_limit_is_encoded_more_coarsely() -> None:
    noise = Image.frombytes("RGB", (360, 300), Random(1).randbytes(360 * 300 * 3))
    assert len(encode(noise.resize((WIDTH, HEIGHT)))) < 100_000


@pytest.mark.parametrize("home_left", [False, True])
@pytest.mark.parametrize("near", Seat)
def test_the_near_home_is_at_the_bottom_and_white_is_light(near: Seat, home_left: bool) -> None:
    image = draw(scene("1", "1", near=near, home_left=home_left))
    x = WIDTH - 930 if home_left else 930
    spots = {near: Spot(x, 748), near.other: Spot(x, 152)}
    assert brightness(image, spots[WHITE]) > 200
    assert brightness(image, spots[BLACK]) < 60


def test_every_point_has_its_own_place() -> None:
    for point in POINTS:
        image = draw(scene("bar", str(Variant.SHORT.rules.opposite(point))))
        dark = [p for p in POINTS if brightness(image, LAYOUT.point(p).checker(0, 1)) < 55]
        assert dark == [point]


@pytest.mark.parametrize(
    ("word", "spot", "reach"),
    [("6", LAYOUT.point(6).at(150), 140), ("bar", LAYOUT.bar(near=True), 30)],
)
def test_every_height_of_stack_looks_different(word: str, spot: Spot, reach: int) -> None:
    stacks = (draw(scene(f"{word}x{count}", "1")) for count in range(1, 16))
    assert len({around(image, spot, reach).tobytes() for image in stacks}) == 15


def test_a_sprint_starts_with_empty_trays() -> None:
    def tray(variant: Variant, position: Position) -> bytes:
        image = draw(scene(variant=variant, position=position))
        return around(image, LAYOUT.tray(near=True).at(40), 36).tobytes()

    three = Variant.SPRINT.rules.start
    assert tray(Variant.SPRINT, three) == tray(Variant.SHORT, Variant.SHORT.rules.start)
    assert tray(Variant.SPRINT, three) != tray(Variant.SHORT, three)


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"turn": WHITE}, {"turn": BLACK}),
        ({"roll": Roll(6, 5)}, {"roll": Roll(6, 4)}),
        ({"roll": Roll(3, 3), "used": (3,)}, {"roll": Roll(3, 3), "used": (3, 3)}),
        ({"cube": None}, {"cube": Cube()}),
        ({"cube": Cube(2, WHITE)}, {"cube": Cube(2, BLACK)}),
        ({"cube": Cube(2, WHITE)}, {"cube": Cube(4, WHITE)}),
        ({"cube": Cube()}, {"cube": Cube(), "offered": True}),
        ({"plates": PLATES}, {"plates": PLATES.set(BLACK, Plate("Black", 4))}),
        ({}, {"labels": Labels("pips", "to 5", "Crawford")}),
        ({}, {"numbering": BLACK}),
        ({}, {"banner": "Марс! +2"}),
        ({}, {"last": LastPlay(WHITE, (Step(8, 3),))}),
        ({}, {"last": LastPlay(WHITE, (Step(2, 3),))}),
        ({}, {"last": LastPlay(BLACK, (), Roll(6, 6))}),
        (
            {"last": LastPlay(WHITE, (Step(8, 3),))},
            {"last": LastPlay(WHITE, (Step(8, 3, hit=True),))},
        ),
        ({"last": LastPlay(WHITE, (Step(8, 3),))}, {"last": LastPlay(WHITE, (Step(9, 4),))}),
    ],
)
def test_the_difference_shows_on_a_phone_without_colour(
    one: dict[str, Any], other: dict[str, Any], theme: Theme
) -> None:
    pictures = [on_a_phone(scene(theme=theme, **changes)) for changes in (one, other)]
    assert sum(ImageChops.difference(*pictures).histogram()[64:]) >= 12


def test_pips_follow_the_position() -> None:
    plate = (0, HEIGHT - PLATE_HEIGHT, WIDTH, HEIGHT)
    assert draw(scene("5", "1")).crop(plate) != draw(scene("4", "1")).crop(plate)
    assert draw(scene("5", "1")).crop(plate) == draw(scene("3 2", "2")).crop(plate)


def test_a_banner_leaves_the_dice_in_view() -> None:
    rolled = scene(roll=Roll(5, 5))
    box = changed(rolled, replace(rolled, banner="A long line " * 9))
    assert box and box[2] < LAYOUT.bar(near=True).x


def test_a_long_banner_stays_on_the_board_and_keeps_its_end() -> None:
    won = scene(banner="White " * 30 + "wins 5:3")
    box = changed(scene(), won)
    assert box and box[0] > 20 and box[2] < 970
    assert changed(won, scene(banner="White " * 30 + "wins 5:4"))


@pytest.mark.parametrize("name", ["Ш" * 128, "<b>White</b> & [co]" * 5, "W" + "\u0301\u0489" * 60])
def test_an_awkward_name_stays_in_its_place(name: str) -> None:
    box = changed(named(""), named(name))
    assert box and box[1] >= HEIGHT - PLATE_HEIGHT and box[2] < 620


@pytest.mark.parametrize(
    "name", ["", " \n", "🎲🎲", "白方", "أبيض", "\u200b\u202e", "\u0301", "\0"]
)
def test_a_name_the_font_cannot_draw_gives_way_to_the_fallback(name: str) -> None:
    assert not changed(named(name, "White"), named("White"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [("🎲 White 白", "White"), ("𝐖𝐡𝐢𝐭𝐞", "White"), ("Белыи\u0306", "Белый"), ("A\nB", "A B")],
)
def test_a_name_keeps_what_the_font_can_draw(name: str, shown: str) -> None:
    assert not changed(named(name, "Fallback"), named(shown))


@pytest.mark.parametrize("theme", list(Theme))
def test_a_frame_from_cached_tiles_has_the_pixels_of_one_encoded_whole(theme: Theme) -> None:
    random = Random(1)
    for _ in range(12):
        die, seat = random.randint(1, 6), random.choice(list(Seat))
        last = LastPlay(seat, (Step(13, die),), Roll(die, 2))
        shown = scene(theme=theme, home_left=die % 2, near=seat, roll=Roll(die, 3), last=last)
        for _ in range(2):
            tiled, whole = (Image.open(BytesIO(j)) for j in (render(shown), encode(draw(shown))))
            assert ImageChops.difference(tiled, whole).getbbox() is None
