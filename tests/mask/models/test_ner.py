"""Our NumPy inference against Natasha's own."""

from natasha import NewsEmbedding, NewsNERTagger

from pii_ingest.mask.models.ner import tag
from support.marks import corpus


def test_it_agrees_with_stock_natasha():
    texts = corpus("business")
    lines = [line for text in texts for line in text.splitlines() if "|" not in line and not line.islower()]
    lines = [line for line in lines if any(map(str.isupper, line))]
    markups = NewsNERTagger(NewsEmbedding()).map(lines)
    stock = {(at, span.start, span.stop, span.type) for at, one in enumerate(markups) for span in one.spans}
    ours = {(at, *entity) for at, line in enumerate(lines) for entity in tag(line, [(0, len(line))])}
    assert len(stock) > 800
    assert len(stock & ours) / len(stock | ours) >= 0.995
