import numpy as np

from pii_ingest.extract.rewrite.redacted.regions import blobs, without_specks


def test_the_cover_of_a_large_scrawl_does_not_trace_its_strokes():
    def cover(wobble):
        ink, covered = np.zeros((2, 390, 390), bool)
        for at in range(300):
            ink[at, at] = ink[at, at // 10 * 10 + at * wobble % 10] = True
        [blob] = blobs(ink, 5)
        blob.add_to(covered)
        assert covered[ink].all()
        assert covered.mean() < 0.1
        return covered

    assert (cover(1) == cover(3)).all()


def test_the_dots_of_a_form_are_specks_and_a_stroke_is_not():
    cells = np.zeros((9, 20), bool)
    cells[1, ::3] = cells[5:7, 2:9] = True
    assert (without_specks(cells) == cells & (np.arange(9) > 1)[:, None]).all()
