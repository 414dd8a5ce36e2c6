#include "base/encoding.hpp"

#include <random>

#include <iconv.h>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

using namespace std::string_literals;

/// By the C library, so that ICU is checked against another converter.
std::string encoded(std::string text, const char* encoding) {
  std::string bytes(4 * text.size() + 4, '\0');
  char* from = text.data();
  char* to = bytes.data();
  std::size_t unread = text.size();
  std::size_t room = bytes.size();
  iconv_t converter = iconv_open(encoding, "UTF-8");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  REQUIRE(unread == 0);
  return bytes.substr(0, bytes.size() - room);
}

struct Decoded {
  std::string text;
  std::optional<Conversion> conversion;
};

Decoded decode(const std::string& bytes, std::string_view encoding = "") {
  const auto read = [&](std::uint64_t offset, std::size_t size) {
    return bytes.substr(offset, size);
  };
  if (!needs_conversion(read, encoding, "save it again")) return {bytes};
  Decoded decoded;
  decoded.conversion = convert_to_utf8(bytes, encoding, "save it again",
                                       [&](std::string_view piece) { decoded.text += piece; });
  return decoded;
}

std::string digit_rows(std::size_t bytes) {
  std::string rows;
  while (rows.size() < bytes) rows += std::to_string(rows.size()) + ",1,2\n";
  return rows;
}

std::string table_of(std::string_view names) {
  return "name,gears\n" + join(split(names, ","), ",1\n") + ",1\n";
}

TEST_CASE("ASCII and UTF-8 are left as they are") {
  for (const std::string& text : {""s, "t"s, "1,2\n"s, "é"s, "\uFEFF"s, "+/v8,\x1B$B\n"s,
                                  "the rest of the games are in the other file, Zoë"s,
                                  digit_rows(300'000), digit_rows(300'000) + "Zoë"}) {
    CHECK(!decode(text).conversion);
    CHECK(!decode(text, "utf8").conversion);
  }
  for (std::size_t before = 65'530; before < 65'540; ++before) {
    CHECK(!decode(std::string(before, 'a') + "😀").conversion);
  }
}

TEST_CASE("a wrong guess may garble a name, but never a digit or a separator") {
  const std::vector<std::string> names = split(
      "Zoë José François Müller Søren Åsa Björn Núñez João Chloé Jürgen Éloïse Agnès Íñigo ÍÑIGO "
      "Þór Guðrún Weiß Ægir O’Brien Œuvre €5 Šimon Niccolò Inês Päivi Jääskeläinen Conceição "
      "“Al” £3 ½ é à Benoît naïve ¡Ay! – …",
      " ");
  const auto without_letters = [](std::string text) {
    std::erase_if(text, [](unsigned char byte) { return byte >= '@' && byte != '|'; });
    return text;
  };
  std::mt19937 random(1);
  for (int file = 0; file < 2000; ++file) {
    std::vector<std::string> used(1 + random() % (file % 2 == 0 ? 3 : 40));
    for (std::string& name : used) name = names[random() % names.size()];
    std::string text = file % 3 == 0 ? "" : "name,t,g,c\n";
    for (unsigned row = 1 + random() % 60; row > 0; --row) {
      text += used[random() % used.size()] + ",1,2,3\n";
    }
    std::ranges::replace(text, ',', ",;\t| "[file % 5]);
    REQUIRE(without_letters(decode(encoded(text, "WINDOWS-1252")).text) == without_letters(text));
  }
}

TEST_CASE("a guess of EBCDIC is not used") {
  const std::string text = "Hands\nW×K\nW,WW\nW,WW\nW×K\nB/*\nG|G GxG\n";
  CHECK(decode(encoded(text, "WINDOWS-1252")).text == text);
}

TEST_CASE("a stray byte does not garble the other lines of a UTF-8 file") {
  for (const int rows : {1, 7000}) {
    std::string text = "player,tablets,gears\n";
    for (int row = 0; row < rows; ++row) text += "Zoë,–,2\n";
    const std::string read = decode(text + "Jos\xE9,1,1\n").text;
    CHECK((read.starts_with(text + "Jos") && read.ends_with(",1,1\n")));
  }
}

TEST_CASE("the first accent may come megabytes in") {
  const std::string text = "player,tablets,gears\n" + digit_rows(3'000'000) + "Zoë €,1,2\n";
  CHECK((decode(encoded(text, "WINDOWS-1252")).text == text));
}

TEST_CASE("other alphabets are detected from enough words") {
  const std::string russian = table_of(
      "Иван Петров,Мария Иванова,Сергей Смирнов,Ольга Кузнецова,Дмитрий Попов,Наталья Соколова,"
      "Алексей Новиков,Елена Морозова");
  const std::string japanese = table_of(
      "山田さくら,鈴木ひろし,佐藤ゆい,高橋はると,伊藤あおい,渡辺そうた,中村ひなた,小林りく");
  CHECK(decode(encoded(russian, "WINDOWS-1251")).text == russian);
  CHECK(decode(encoded(japanese, "SHIFT_JIS")).text == japanese);
}

TEST_CASE("UTF-16 needs no mark, even in a tiny file") {
  for (const std::string& text : {"1,2,3\n"s, "Финал\nname,gears\nAnn,1\n"s, digit_rows(100'000)}) {
    for (const char* encoding : {"UTF-16LE", "UTF-16BE"}) {
      CHECK((decode(encoded(text, encoding)).text == text));
    }
    for (const char* encoding : {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
      CHECK((decode(encoded("\uFEFF" + text, encoding)).text == "\uFEFF" + text));
    }
  }
}

TEST_CASE("a named encoding is used, and what is not valid in it is marked") {
  CHECK(decode(encoded("Łukasz", "WINDOWS-1250"), "cp1250").text == "Łukasz");
  CHECK(decode(encoded("太郎", "SHIFT_JIS"), "sjis").text == "太郎");
  const Decoded wrong = decode("a\r\nb\rZo\xEB,1\n\xE9", "UTF-8");
  CHECK(wrong.text == "a\r\nb\rZo\uFFFD,1\n\uFFFD");
  CHECK(wrong.conversion->first_invalid_line == 3);
}

TEST_CASE("what is not text is refused with the line, the cause and the way out") {
  CHECK_THROWS_WITH(decode("%PDF-1.4\n"), "this is a PDF file, not plain text; save it again");
  CHECK_THROWS_WITH(decode("a,b\r\n1,\0002\n3,4\n5,6\n"s),
                    "line 2: a zero byte shows that this is binary, not text; save it again");
  CHECK_THROWS_WITH(decode(std::string(100, '\0')), mentions("line 1: a zero byte"));
  CHECK_THROWS_WITH(decode(std::string(70'000, '\n') + '\0'), mentions("line 70001: a zero byte"));
  const std::string wide = encoded("\uFEFFa\r\nb\r\nc", "UTF-16LE");
  for (const std::string& damaged : {wide + "d", wide + "\x3D\xD8", wide + "\x00\xDCx\0"s}) {
    CHECK_THROWS_WITH(decode(damaged),
                      "line 3: the Unicode text is damaged or cut short; save it again");
  }
}

TEST_CASE("an encoding has one standard name") {
  CHECK(canonical_encoding("utf8") == "UTF-8");
  CHECK(canonical_encoding("CP1252") == "windows-1252");
  CHECK(canonical_encoding("latin1") == "ISO-8859-1");
  CHECK(canonical_encoding("shift-jis") == "Shift_JIS");
  CHECK(canonical_encoding("utf-16le") == "UTF-16LE");
  for (const char* wrong : {"", "klingon", "UTF-8,swaplfnl", "../x"}) {
    CHECK_THROWS_WITH(canonical_encoding(wrong), mentions("such as UTF-8"));
  }
}

}  // namespace
}  // namespace playout
