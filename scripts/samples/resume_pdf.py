"""A two-column CV, drawn line by line at fixed positions as a design tool exports it."""

from office import register_fonts
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

NAVY, TEAL, INK, GREY, PALE = "#1f3347", "#2a9d9a", "#22272e", "#6b7480", "#e3ebf2"
SIDE = {
    "КОНТАКТЫ": [
        "+7 (916) 482-07-53",
        "a.vereshchagina@example.com",
        "Telegram: @alina_veresh",
        "Москва, ул. Новаторов, 36-114",
        "Дата рождения: 14.06.1992",
    ],
    "НАВЫКИ": [
        "SQL, PostgreSQL, ClickHouse",
        "Python, pandas, scikit-learn",
        "Apache Airflow, dbt",
        "Power BI, Tableau",
        "A/B-тестирование",
        "Когортный анализ",
        "Юнит-экономика",
        "Jira, Confluence, Git",
    ],
    "ЯЗЫКИ": ["Русский — родной", "Английский — C1", "Немецкий — A2"],
    "УСЛОВИЯ": ["от 320 000 руб. на руки", "Гибридный график", "Готова к командировкам"],
}
ABOUT = (
    "Аналитик с десятилетним опытом в электронной торговле и логистике. Строю систему метрик с нуля, "
    "запускаю эксперименты и довожу их выводы до продуктовых решений. Три года руковожу командой."
)
JOBS = [
    (
        "Руководитель группы аналитики",
        "ООО «Лавандер Маркет», Москва",
        "март 2022 — настоящее время",
        [
            "Собрала команду из 6 аналитиков, ввела ревью кода и расчётов.",
            "Запустила платформу A/B-тестов: 140 экспериментов в год, конверсия в заказ выросла на 18%.",
            "Перевела отчётность «Лавандер Маркета» на ClickHouse и сократила расчёт витрин до 25 минут.",
        ],
    ),
    (
        "Старший продуктовый аналитик",
        "АО «Трансвельд Логистика», Москва",
        "август 2018 — февраль 2022",
        [
            "Построила модель прогноза спроса для 42 складов, что сберегло 36 млн руб. в год.",
            "Разработала дашборды в Power BI для коммерческой дирекции.",
            "Вела интеграцию данных с ключевым клиентом, сетью «Домовитов».",
        ],
    ),
    (
        "Аналитик данных",
        "Orbelix Digital, Нижний Новгород",
        "июль 2015 — июль 2018",
        [
            "Настроила сквозную аналитику для 20 интернет-магазинов.",
            "Автоматизировала еженедельные отчёты на Python и SQL.",
        ],
    ),
]
HIDE = (
    "Верещагина|Алина|482-07-53|a.vereshchagina@example.com|alina_veresh|Новаторов|14.06.1992|Лавандер|"
    "Трансвельд|Домовитов|Orbelix|Гольдин|Аркадий|771-40-26"
)
KEEP = (
    "Руководитель группы аналитики|Старший продуктовый аналитик|Аналитик данных|PostgreSQL|ClickHouse|Python|"
    "Apache Airflow|Power BI|Tableau|Когортный анализ|Английский|март 2022|август 2018|320 000|36 млн|"
    "Прикладная математика"
)


class Column:
    """Text that flows down from a point."""

    def __init__(self, canvas, x, y, width, color):
        self.canvas, self.x, self.y, self.width, self.color = canvas, x, y, width, color

    def text(self, text, size=9.5, font="Sans", color=None, indent=0, after=2):
        self.canvas.setFont(font, size)
        self.canvas.setFillColor(color or self.color)
        for line in simpleSplit(text, font, size, self.width - indent):
            self.canvas.drawString(self.x + indent, self.y, line)
            self.y -= size * 1.38
        self.y -= after

    def heading(self, text):
        self.y -= 16
        self.canvas.setStrokeColor(TEAL)
        self.canvas.line(self.x, self.y - 6, self.x + self.width, self.y - 6)
        self.text(text, 11, "Sans-Bold", after=8)

    def bullet(self, text):
        self.canvas.setFillColor(TEAL)
        self.canvas.circle(self.x + 3, self.y + 3, 1.6, stroke=0, fill=1)
        self.text(text, indent=12)

    def entry(self, title, place, period):
        self.canvas.setFont("Sans", 8.5)
        self.canvas.setFillColor(GREY)
        self.canvas.drawRightString(self.x + self.width, self.y, period)
        self.text(title, 10.5, "Sans-Bold", after=0)
        self.text(place, color=TEAL, after=4)


def make(path):
    register_fonts("Sans")
    canvas = Canvas(str(path), A4, invariant=True, initialFontName="Sans")
    canvas.setTitle("Алина Верещагина — резюме")
    canvas.setAuthor("Алина Верещагина")
    canvas.setFillColor(NAVY)
    canvas.rect(0, 0, 190, A4[1], stroke=0, fill=1)
    # A silhouette in place of the photograph.
    canvas.saveState()
    frame = canvas.beginPath()
    frame.circle(95, 752, 50)
    canvas.setFillColor(TEAL)
    canvas.clipPath(frame, stroke=0, fill=1)
    canvas.setFillColor(PALE)
    canvas.circle(95, 762, 19, stroke=0, fill=1)
    canvas.circle(95, 702, 36, stroke=0, fill=1)
    canvas.restoreState()

    side = Column(canvas, 22, 678, 148, PALE)
    for heading, lines in SIDE.items():
        side.heading(heading)
        for line in lines:
            side.text(line, 9, after=7)

    main = Column(canvas, 216, 772, 350, INK)
    main.text("Алина Верещагина", 28, "Sans-Bold", after=-12)
    main.text("Руководитель продуктовой аналитики", 13, color=TEAL, after=6)
    main.heading("О СЕБЕ")
    main.text(ABOUT)
    main.heading("ОПЫТ РАБОТЫ")
    for title, place, period, results in JOBS:
        main.entry(title, place, period)
        for result in results:
            main.bullet(result)
        main.y -= 9
    main.heading("ОБРАЗОВАНИЕ")
    main.entry("Прикладная математика, магистр", "Верхневолжский институт точных наук", "2009 — 2015")
    main.text("Диплом с отличием. Тема: байесовские методы прогнозирования временных рядов.")
    main.heading("РЕКОМЕНДАЦИИ")
    main.text("Аркадий Гольдин", 10.5, "Sans-Bold", after=0)
    main.text("Коммерческий директор, «Трансвельд Логистика», +7 903 771-40-26")
    canvas.save()
    return "resume", HIDE.split("|"), KEEP.split("|")
