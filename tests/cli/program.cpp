#include "tests/cli/program.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iterator>

namespace evenfield::testing {
namespace {

Words cells_of(const std::string& line) {
  Words cells(1);
  bool quoted = false;
  char previous = ',';
  for (const char letter : line) {
    if (letter == '"') {
      quoted = !quoted;
      cells.back().append(quoted && previous == '"' ? 1 : 0, '"');
    } else if (letter == ',' && !quoted) {
      cells.emplace_back();
    } else if (letter != '\r') {
      cells.back() += letter;
    }
    previous = letter;
  }
  return cells;
}

bool redirect(int stream, const char* file) {
  return dup2(open(file, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR), stream) >= 0;
}

}  // namespace

Words command_line(const std::string& arguments) {
  Words words{EVENFIELD_PROGRAM};
  std::istringstream stream(arguments);
  words.insert(words.end(), std::istream_iterator<std::string>(stream), {});
  return words;
}

Outcome Terminal::evenfield(const std::string& arguments) const {
  return finish(start(command_line(arguments)));
}

std::string Terminal::succeed(const std::string& arguments) const {
  const Outcome outcome = evenfield(arguments);
  if (outcome.code != 0) {
    throw std::runtime_error("evenfield " + arguments + " failed: " + outcome.err);
  }
  return outcome.out;
}

pid_t Terminal::start(Words command) const {
  std::vector<char*> pointers;
  for (std::string& word : command) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);

  const pid_t process = fork();
  if (process < 0) {
    throw std::runtime_error("cannot start " + command.front());
  }
  if (process == 0) {
    if (chdir(path().c_str()) == 0 && redirect(STDOUT_FILENO, "stdout") &&
        redirect(STDERR_FILENO, "stderr")) {
      execvp(pointers.front(), pointers.data());
    }
    _exit(127);
  }
  return process;
}

Outcome Terminal::finish(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("stdout"), read("stderr")};
}

std::map<std::string, std::string> Terminal::tables_in(const std::string& folder) const {
  std::map<std::string, std::string> tables;
  for (const std::string& name : files_in(folder)) {
    if (name.ends_with(".csv")) {
      tables[name] = read(std::filesystem::path(folder) / name);
    }
  }
  if (tables.empty()) {
    throw std::runtime_error(folder + " holds no CSV file");
  }
  return tables;
}

std::vector<Row> Terminal::rows(const std::string& file) const {
  std::istringstream text(read(file));
  std::string line;
  std::getline(text, line);
  const Words columns = cells_of(line);
  std::vector<Row> rows;
  while (std::getline(text, line)) {
    const Words cells = cells_of(line);
    if (cells.size() != columns.size()) {
      throw std::runtime_error("a row does not fit its header: " + line);
    }
    Row& row = rows.emplace_back();
    for (std::size_t column = 0; column < columns.size(); ++column) {
      row[columns[column]] = cells[column];
    }
  }
  return rows;
}

}  // namespace evenfield::testing
