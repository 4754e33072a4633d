"""The name of an element, an attribute or a key as Russian words: НаимОрг and orgName say the same."""

import re
from functools import lru_cache

from ...russian.letters import fold

# Each word, then how programmers write it.
_SPELLINGS = """
    фамилия: фам surname lastname familyname familiya familia lname
    имя: firstname givenname forename fname imya
    отчество: отч отчест patronymic middlename secondname otchestvo
    фио: fio
    инн: inn tin taxid
    кпп: kpp
    огрн: огрнип ogrn ogrnip
    снилс: snils
    бик: bik bic
    окпо: okpo
    счет: сч счета account acct
    корреспондентский: кор корр corr correspondent
    лицевой: лиц
    карта: карты card
    телефон: тлф тел телеф телефона телефоны моб факс telefon phone phones tel telephone mobile
    телефон: cell msisdn fax
    почта: почты mail email emails
    электронный: эл электронная электронной
    почтовый: почт postal post
    адрес: адр адреса адресное address addresses adres addr location мж жит жительства
    индекс: zip zipcode postcode postalcode
    улица: ул улицы street ulica ulitsa
    дом: дома dom house building bld bldg здание строение владение
    корпус: корп korpus
    квартира: кварт квартиры kvartira flat apartment apt помещ помещение комната офис
    город: гор city town
    регион: region
    рождения: рожд рождение birth born rozhdeniya
    дата: дат date
    место: мест place
    паспорт: пасп паспорта паспортные passport pasport удл удлич удличн дул identity
    удостоверение: уд удост удостоверения удостоверяющий
    личности: лич личн личность
    водительское: ву водит driver drivers driving
    полис: полиса policy
    кадастровый: кад кадастр cadastral
    документ: док документа document doc
    серия: сер series seria
    номер: ном номера number num no nr nomer
    код: code
    выдан: выд выдачи выдавший issue issued issuer issuing
    подразделения: подр подразд подразделение division department subdivision
    наименование: наим название назв name title
    полное: полн полный full
    краткое: сокр крат сокращенное short display
    значение: знач значен представление value val
    текст: text
    тип: вид type kind
    сведения: св свед данные info data details
    идентификатор: ид идент идентиф id key
    организация: орг организации юл компания компании фирма предприятие organization organisation org company
    работодатель: работодателя employer
    контрагент: контрагента counterparty contractor
    поставщик: supplier vendor
    продавец: прод seller
    покупатель: покуп buyer
    клиент: клиента client customer
    налогоплательщик: нп taxpayer
    субъект: суб
    банк: банка bank
    человек: фл физлицо лицо person persons people users author employee employees contact contacts
    человек: member members participant participants candidate owner signer manager director chief
    человек: patient applicant директор бухгалтер главбух заявитель
    человек: пользователь автор сотрудник сотрудники работник подписант руководитель кандидат представитель
    отправитель: отпр sender from actor
    получатель: получ recipient
    товар: тов товары товара product products goods item items
    сумма: сум amount sum total
    цена: price
    количество: кол колич quantity qty count
    должность: должн position
    время: вр врем time timestamp unixtime datetime ts
    версия: верс version
"""
_WORDS = {
    spelling: word
    for word, _, spellings in (line.strip().partition(": ") for line in _SPELLINGS.strip().splitlines())
    for spelling in (word, *spellings.split())
}
# Capitals that are written together, as in ИННЮЛ, are parted after a word that we know.
_PIECE = re.compile(
    r"(?:ИНН|КПП|ОГРНИП|ОГРН|СНИЛС|ФИО|БИК|НП|ЮЛ|ФЛ)(?![а-яё])|[A-ZА-ЯЁ]+(?![a-zа-яё])|[A-ZА-ЯЁ]?[a-zа-яё]+"
)
_LONGEST_NAME = 120


@lru_cache(4096)
def words_of(name: str) -> tuple[str, ...]:
    """Words that we do not know stay as they are, in lower case."""
    local = name if " " in name else name.rpartition(":")[2] or name  # without a namespace's prefix
    words: list[str] = []
    previous = ""
    for piece in map(fold, _PIECE.findall(local[:_LONGEST_NAME])):
        if previous and previous + piece in _WORDS:  # last_name, e-mail, УдЛичн
            words[-1], previous = _WORDS[previous + piece], ""
        else:
            words.append(_WORDS.get(piece, piece))
            previous = piece
    return tuple(words)


def is_known(name: str) -> bool:
    """Whether a name has nothing but our words, and so is nobody's."""
    return not re.search(r"[^\W_]", _PIECE.sub("", name)) and all(word in _WORDS for word in words_of(name))
