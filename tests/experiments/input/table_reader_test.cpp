#include "experiments/input/table_reader.hpp"

#include <array>
#include <random>
#include <thread>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/input/cells.hpp"
#include "solvers/science/hand.hpp"
#include "tests/base/scratch_file.hpp"
#include "tests/catch.hpp"

namespace playout::input {
namespace {

using namespace std::string_literals;

Format hands() {
  return {.fields = {{"hand", Field::Kind::kCards},
                     {"tablets"},
                     {"gears"},
                     {"jokers", Field::Kind::kCount, {"wild"}, true},
                     {"card", Field::Kind::kNumbered, {}, true},
                     {"guild", Field::Kind::kExtraCount}},
          .main_fields = {0, 1, 2, 4},
          .check_item =
              [](std::string_view line) {
                science::parse_hand(line);
                if (line.find_first_not_of("0123456789x, \t") == std::string_view::npos)
                  throw InputError("no card");
              },
          .example_header = "tablets,gears"};
}

/// The rows as `field=cell` and `<Own heading>=cell`, each row ending in a slash.
std::string read(const std::string& bytes) {
  const Source source(std::make_shared<File>(ScratchFile(bytes).path()), "");
  const Format format = hands();
  TableReader reader(source, format);
  std::string text;
  while (const std::optional<Row> row = reader.next()) {
    for (const Column& column : reader.columns()) {
      text +=
          column.field == kNoField ? "<" + column.heading + ">" : format.fields[column.field].name;
      text += "=" + row->cells[column.index] + " ";
    }
    text.back() = '/';
  }
  return text;
}

std::string widened(std::string_view ascii, const std::string& before, const std::string& after) {
  std::string bytes;
  for (const char c : ascii) bytes.append(before).append(1, c).append(after);
  return bytes;
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

constexpr std::string_view kClean = "tablets,gears\n2,1\n0,3\n";
constexpr std::string_view kCleanRows = "tablets=2 gears=1/tablets=0 gears=3/";

TEST_CASE("a table reads the same however it was saved or typed") {
  for (const std::string& bytes : {
           std::string(kClean),
           "tablets,gears\r\n2,1\r0,3"s,
           "\uFEFFTablet ; GEARS\n2 ; 1\n\n;\n   \n0;3\n\x1A"s,
           "Number of tablets\tGears (green)\t\n2\t1\t\n0\t3\t\n"s,
           "\"tablets\", \"gears\"\n\"2\", \"1\"\n0,3,,\n"s,
           "\"Number of\ntablets\",gear_count\n2,1\n0,3\n"s,
           "tablets,gears\n-,-\n2,1\n0,3\nTotal:,4\n"s,
           "sep=:\ntablets:gears\n2:1\n0:3\n"s,
           "tablets   gears\n   2    1\n 0\t3  \n"s,
           "# tablets gears\n2 1\n0 3\n"s,
           "```\n| tablets | gears |\n|---|--:|\n| 2 | 1 |\n| 0 | 3 |\n```\n"s,
           "Friday's \"big\" game; round 1\n\ntablets,gears\n2,1\n0,3\n"s,
           "\"Friday\ntablets,gears\n2,1\n0,3\n"s,
           "Hands\nExported,today\ntablets,gears\n2,1\n0,3\n"s,
           "Gears,\nTablets,Gears\n2,1\n0,3\n"s,
           "7 Wonders\ntablets,gears\n2,1\n0,3\n"s,
           "Hands\nGuild\ntablets,gears\n2,1\n0,3\n"s,
           "Date,Jokers\nFriday,1\n\ntablets,gears\n2,1\n0,3\n"s,
           "Number of tablets  Number of gears\n2  1\n0  3\n"s,
           "# tablets, gears, jokers\ntablets,gears\n2,1\n# a note\n0,3\n"s,
           "\uFEFFtablets,gears\n2,1\n\uFEFFtablets,gears\n0,3\n"s,
           "\xFF\xFE" + widened(kClean, "", "\0"s),
           "\xFE\xFF" + widened(kClean, "\0"s, ""),
           "\xFF\xFE\0\0"s + widened(kClean, "", "\0\0\0"s),
           widened(kClean, "", "\0"s),
           widened(kClean, "\0"s, ""),
       }) {
    CAPTURE(bytes);
    CHECK(read(bytes) == kCleanRows);
  }
}

TEST_CASE("the user's own columns keep their text") {
  CHECK(read("Name,gears\nZo\xEB \x80,1\n") == "<Name>=Zoë € gears=1/");
  CHECK(read("Name,gears\nZoë €,1\n") == "<Name>=Zoë € gears=1/");
  CHECK(read("Name,gears\n\"a,\"\"b\"\"\r\nc\",1\n") == "<Name>=a,\"b\"\nc gears=1/");
  CHECK(read("Name,gears\n\"Big\" Al,1\n5\" tall,2") ==
        "<Name>=\"Big\" Al gears=1/<Name>=5\" tall gears=2/");
  CHECK(read("#,gears\n#1,2\n# a note\n") == "<#>=#1 gears=2/");
  CHECK(read("Hands\n#,gears\n#1,2\n") == "<#>=#1 gears=2/");
  CHECK(read("Friday hands\n#\tHand\nAl\tgear\n") == "<#>=Al hand=gear/");
  CHECK(read(",gears\n0,2\n") == "<column_1>=0 gears=2/");
  CHECK(read("Hand,gears\n1,2\n") == "<Hand>=1 gears=2/");
}

TEST_CASE("a file that mixes UTF-8 and Windows-1252 keeps its headings and counts") {
  CHECK(read("gears,Name\n1,Á\n2,Zo\xEB\n") == "gears=1 <Name>=Á/gears=2 <Name>=Zoë/");
  CHECK(read("\uFEFFgears,Name\n1,Á\n2,Zo\xEB\n") == "gears=1 <Name>=Á/gears=2 <Name>=Zo\uFFFD/");
}

/// A table with every kind of line that is not one row, and every line end.
std::string untidy_table(std::mt19937& random, std::size_t lines) {
  const std::vector<std::string> ends = {"\n", "\r\n", "\r"};
  const std::vector<std::string> kinds = {"1,Zoë",
                                          "2,\"a\r\nb\rc\n\n# d\"",
                                          "3",
                                          "",
                                          " , ",
                                          "# a \"note",
                                          "-,-",
                                          "Total,9",
                                          "Total,3",
                                          "Mean,2",
                                          "\uFEFFgears,Name",
                                          "4," + std::string(300, 'x')};
  std::string bytes = "Friday\r\ngears,Name\r";
  while (lines-- > 0) bytes += kinds[random() % kinds.size()] + ends[random() % ends.size()];
  return bytes + (random() % 2 == 0 ? "5,last" : "");
}

TEST_CASE("readers that seek to a bookmark give the rows that followed it") {
  static_assert(std::is_trivially_copyable_v<Bookmark>);
  std::mt19937 random(1);
  for (const std::size_t lines : {1, 30, 990, 5000, 20'000}) {
    const Source source(std::make_shared<File>(ScratchFile(untidy_table(random, lines)).path()),
                        lines == 5000 ? "latin1" : "");
    TableReader first(source, hands());
    std::vector<Bookmark> bookmarks;
    std::vector<std::optional<Row>> rows;
    do {
      bookmarks.push_back(first.bookmark());
      rows.push_back(first.next());
    } while (rows.back());

    const auto count_mismatches = [&](unsigned seed, int& mismatches) {
      std::mt19937 places(seed);
      TableReader reader(source, hands());
      for (int jump = 0; jump < 300; ++jump) {
        const std::size_t start = places() % rows.size();
        reader.seek(bookmarks[start]);
        for (std::size_t i = start; i < std::min(start + 40, rows.size()); ++i) {
          if (reader.bookmark() != bookmarks[i] || reader.next() != rows[i]) ++mismatches;
        }
      }
    };
    std::array<int, 2> mismatches{};
    std::thread other(count_mismatches, 1, std::ref(mismatches[0]));
    count_mismatches(2, mismatches[1]);
    other.join();
    CHECK(mismatches == std::array{0, 0});
  }
}

TEST_CASE("cards may stand on bare lines, in one column or in many") {
  CHECK(read("# Friday\ntablet, gear\n\n\"t,t\",,\ng g # mine\n") ==
        "hand=tablet, gear/hand=t,t/hand=g g/");
  CHECK(read("tablet tablet gear") == "hand=tablet tablet gear/");
  CHECK(read("Hand\ntablet,gear\n2 gears\nt,g") == "hand=tablet,gear/hand=2 gears/hand=t,g/");
  CHECK(read("Hand\n\"tablet\ngear\"\n") == "hand=tablet\ngear/");
  CHECK(read("Name,Hand\nAnn,tablet,gear\n") == "<Name>=Ann hand=tablet,gear/");
  CHECK(read("Hand\tWild\ntablet, gear, joker\t1\n") == "hand=tablet, gear, joker jokers=1/");
  CHECK(read("Card 1,card2\ntablet,gear\ngear\n") == "card=tablet card=gear/card=gear card=/");
}

TEST_CASE("a row's cell that names a column does not make the row a header") {
  CHECK(read("tablets,gears,jokers,Note\n1,2,3,x\n3,2,1,hand\n") ==
        "tablets=1 gears=2 jokers=3 <Note>=x/tablets=3 gears=2 jokers=1 <Note>=hand/");
  CHECK(read("#\tHand\n2\ttablet gear\n") == "<#>=2 hand=tablet gear/");
}

TEST_CASE("a row that lists cards is no header, even above a number") {
  CHECK(read("Name\tHand\nAl\ttablet gear\nBo\t2 tablets 1 gear\n") ==
        "<Name>=Al hand=tablet gear/<Name>=Bo hand=2 tablets 1 gear/");
  CHECK(read("Hand,Jokers\ntablet,1\n0,2\n") == "hand=tablet jokers=1/hand=0 jokers=2/");
  CHECK(read("| Hand | Jokers |\n| tablet gear | 1 |\n| 0 | 0 |\n") ==
        "hand=tablet gear jokers=1/hand=0 jokers=0/");
  CHECK(read("Name,Hand\nAl,gear\nTotal,1\n") == "<Name>=Al hand=gear/");
  CHECK(read("tablet gear\n2 x tablet\n") == "hand=tablet gear/hand=2 x tablet/");
}

TEST_CASE("an empty or wrong first row does not hide the header") {
  CHECK(read("Name,gears\nAl,?\nName,gears\nCy,3\n") == "<Name>=Al gears=?/<Name>=Cy gears=3/");
  CHECK(read("Hands\nName,gears\nAl,\nBo,2\nName,gears\nCy,3\n") ==
        "<Name>=Al gears=/<Name>=Bo gears=2/<Name>=Cy gears=3/");
}

TEST_CASE("a space-aligned row is read by the headings that it stands under") {
  const std::string header = "Name      tablets  gears  jokers\n";
  CHECK(read(header + "Player 1  3        2\n") == "<Name>=Player 1 tablets=3 gears=2 jokers=/");
  CHECK(read(header + "Ann             3              1\n") ==
        "<Name>=Ann tablets=3 gears= jokers=1/");
  CHECK(read(header + "                   2\n") == "<Name>= tablets= gears=2 jokers=/");
  CHECK(read(header + "Ann\t\t\t  1\n") == "<Name>=Ann tablets= gears= jokers=1/");
  CHECK(read(header + "山田太郎           2\n") == "<Name>=山田太郎 tablets= gears=2 jokers=/");
  CHECK(read("Name     gears jokers\nPlayer 1 3.000 1\n") ==
        "<Name>=Player 1 gears=3.000 jokers=1/");
  CHECK(read(header + "Al \u00A0      3\n") == "<Name>=Al tablets=3 gears= jokers=/");
  CHECK(read(header + "Annabella 3               1\n") ==
        "<Name>=Annabella tablets=3 gears= jokers=1/");
}

TEST_CASE("a row that does not line up is read in order only if no cell can be missing") {
  const std::string header = "Name      tablets  gears  jokers\n";
  for (const char* row : {"Al 3 2 1", "Al  3  2  1", "Al  3 2  1", "Al\t3\t2\t1"}) {
    CHECK(read(header + row) == "<Name>=Al tablets=3 gears=2 jokers=1/");
  }
  CHECK(read(header + "Al B  3  2  1") == "<Name>=Al B tablets=3 gears=2 jokers=1/");
  for (const char* row : {"Al  3  2", "Al 1  3  2", "Al      3        2"}) {
    CHECK_THROWS_WITH(read(header + row), mentions("line 2: the cells don't line up"));
  }
}

TEST_CASE("a label makes a summary only at the end, or with the numbers that it promises") {
  const auto is_skipped = [](const std::string& above, const std::string& row) {
    const std::string start = "Name,tablets,gears\n" + above;
    return read(start + row + "\nZ,0,0\n") == read(start + "Z,0,0\n");
  };
  const std::string rows = "A,1,2\nB,3,3\n";
  CHECK(is_skipped(rows, "Sum,4,5"));
  CHECK(is_skipped(rows, "**Total**,4,"));
  CHECK(is_skipped(rows, "Average,2,2.5"));
  CHECK(is_skipped(rows, "Average,2,3"));
  CHECK(is_skipped(rows + "Subtotal,4,5\nC,1,1\n", "Subtotal,1,1"));
  CHECK(is_skipped(rows + "Subtotal,4,5\nC,1,1\nSubtotal,1,1\n", "Total,5,6"));
  CHECK_FALSE(is_skipped(rows, "Sum,4,4"));
  CHECK_FALSE(is_skipped(rows, "Sum,2,3"));
  CHECK_FALSE(is_skipped(rows, "Mean,4,5"));
  CHECK_FALSE(is_skipped("", "Sum,1,0"));

  CHECK(read("Name,gears\nA,1\nSum,7\n\n# end\n") == "<Name>=A gears=1/");
  CHECK(read("Name,gears\nSum,7\nName,gears\nA,1\n") == "<Name>=A gears=1/");
  CHECK(read("Name,gears\nSum,7\nTotal,7\n") == "<Name>=Sum gears=7/");
  CHECK(read("Name,Hand\nSum,t\nTotal,\nA,g\n") == "<Name>=Sum hand=t/<Name>=A hand=g/");
}

TEST_CASE("a note counts all its lines once, and names as many as it has room for") {
  LineList lines;
  for (const int line : {2, 3, 4, 2, 3, 7}) lines.add(line);
  CHECK(lines.describe("is", "are", "empty") == "lines 2-4, 7 are empty");
  for (int line = 10; line < 210; line += 2) lines.add(line);
  CHECK(lines.size() == 104);
  CHECK_THAT(lines.describe("is", "are", "empty"), mentions("102, 104 and 52 more are empty"));
}

TEST_CASE("characters and line ends may straddle the blocks that are read") {
  const std::string row = widened("1,", "", "\0"s) + "\x3D\xD8\x00\xDE\r\0\n\0"s;
  for (const std::string name : {"N", "Na", "Nam", "Name", "Names", "Namest"}) {
    const std::string header = "\xFF\xFE" + widened("gears," + name + "\r\n", "", "\0"s);
    CHECK((read(header + repeated(row, 6000)) == repeated("gears=1 <" + name + ">=😀/", 6000)));
  }
  CHECK_THROWS_WITH(read("tablets,gears\r\n" + repeated("1,2\r\n", 70'000) + "1,2,3"),
                    mentions("line 70002,"));
}

TEST_CASE("any text survives quoting") {
  std::mt19937 random(1);
  constexpr std::string_view kAlphabet = "ab,;\t\n\" #|`-";
  std::string bytes = "gears,Note\n";
  std::string expected;
  for (int row = 0; row < 3000; ++row) {
    std::string note;
    bytes += "1,\"";
    for (unsigned length = random() % 8; length > 0; --length) {
      note += kAlphabet[random() % kAlphabet.size()];
      bytes.append(note.back() == '"' ? 2 : 1, note.back());
    }
    bytes += "\"\n";
    expected.append("gears=1 <Note>=").append(trim(note)).append("/");
  }
  CHECK((read(bytes) == expected));
}

TEST_CASE("a file that is wrong or unclear is refused with the place and the cause") {
  CHECK_THROWS_WITH(read(""), mentions("the file is empty"));
  CHECK_THROWS_WITH(read("\nname,age\nAnn,3\n"), mentions("line 2: found no header"));
  CHECK_THROWS_WITH(read("tablet gaer\ngear\n"), mentions("did you mean \"gear\"?"));
  CHECK_THROWS_WITH(read("tablet, gaer\ngear\n"), mentions("did you mean \"gear\"?"));
  CHECK_THROWS_WITH(read("gaer\ntablet,gear\n"), mentions("did you mean \"gear\"?"));
  CHECK_THROWS_WITH(read("gear\ngaer\n"), mentions("line 2: \"gaer\""));
  CHECK_THROWS_WITH(read("tablets,gears\n"), mentions("a header with no rows, or one hand"));
  CHECK_THROWS_WITH(read("gears,Jokers,Wild\n1,1,1\n"), mentions("both give the jokers"));
  CHECK_THROWS_WITH(read("gears,Jokres\n1,1\n"), mentions("did you mean \"jokers\"?"));
  CHECK_THROWS_WITH(read("Card 1,Crad 2\nt,g\n"), mentions("column \"Crad 2\""));
  CHECK_THROWS_WITH(read("tablets,gears\n1,2,3\n"), mentions("line 2, column 3: \"3\" has no"));
  CHECK_THROWS_WITH(read("Name,gears\nAnn;2\n"), mentions("line 2: \"Ann;2\" has 1 of"));
  CHECK_THROWS_WITH(read("gears,Name\n1,\"Ann\n2,Bo\n"), mentions("line 2, column 2: a quote"));
  CHECK_THROWS_WITH(read("gears,Name\n1,\"Ann\n2,\"Bo\"\n"), mentions("line 2, column 2: a quote"));
  CHECK_THROWS_WITH(read("gears,,Name\n" + repeated("1,,\n", 2000) + "1,x,\n"),
                    mentions("line 2002, column 2"));
}

TEST_CASE("a binary file is told to be saved as CSV") {
  for (const std::string& bytes :
       {"PK\x03\x04"s, "\xD0\xCF\x11\xE0"s, "\x89PNG\r\n\x1A\n\0\0"s, "%PDF-1.7\n"s,
        "{\\rtf1 gears}"s, "\x1F\x8B\x08"s, "gears,a\n1,\0"s, "\xFF\xFEg\0\n\0\x3D\xD8"s}) {
    CHECK_THROWS_WITH(read(bytes), mentions("save it as CSV"));
  }
}

TEST_CASE("rows are refused just past the stated limits") {
  const std::string header = "gears,Note\n1,";
  CHECK_NOTHROW(read(header + std::string(kLongestLine - 2, 'a')));
  CHECK_THROWS_WITH(read(header + std::string(kLongestLine - 1, 'a')),
                    mentions("line 2: longer than the limit of 4 MiB"));
  CHECK_THROWS_WITH(read(header + "\"" + repeated(std::string(1023, 'a') + "\n", 5000)),
                    mentions("limit of 4 MiB"));
  CHECK_THROWS_WITH(read(header + std::string(kMostColumns, ',')), mentions("16,384 columns"));
  const std::string cells = repeated(",1", kMostColumns - 2);
  CHECK_NOTHROW(read("tablets,gears" + cells + "\n1,1" + cells));
  CHECK_THROWS_WITH(read("tablets,gears,a" + cells + "\n1,1,1" + cells),
                    mentions("line 1, column 16385: more than the limit of 16,384 columns"));
  CHECK_THROWS_WITH(read("tablets,gears\n1,1,1" + cells),
                    mentions("line 2, column 16385: more than the limit of 16,384 columns"));
}

TEST_CASE("what the reader assumed is noted") {
  const Source source(
      std::make_shared<File>(ScratchFile("Friday\ngears,Name\n1,Zo\xEB\n2\nSum,3\n").path()), "");
  TableReader reader(source, hands());
  while (reader.next()) {
  }
  const std::string notes = join(reader.notes(), "\n");
  CHECK_THAT(notes, mentions("line 2 is the header"));
  CHECK_THAT(*source.encoding_note(), mentions("name the encoding with --encoding"));
  CHECK_THAT(notes, mentions("line 4 is shorter"));
  CHECK_THAT(notes, mentions("line 5 is labelled as totals"));
}

TEST_CASE("a count reads as spreadsheets write it, or not at all") {
  for (const char* two : {"2", "02", "+2", "2.0", "2,00", "2.000", "2.00E+00", "'2"}) {
    CHECK(parse_count_cell(two, 1000) == 2);
  }
  for (const char* zero : {"", "-", "0.000"}) CHECK(parse_count_cell(zero, 1000) == 0);
  for (const char* wrong :
       {"-1", "2.5", "1001", "1e99", "NaN", "inf", "n/a", "#N/A", "2 1", "0x2", "1,000", "1.000"}) {
    CHECK_THROWS_AS(parse_count_cell(wrong, 1000), InputError);
  }
}

}  // namespace
}  // namespace playout::input
