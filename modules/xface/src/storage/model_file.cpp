// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "model_file.hpp"

#include "text_scanner.hpp"

#include <zlib.h>

namespace cv::xface {
namespace {

/// The punctuation of an envelope. In a pattern, '@' stands for the name of the node or the field.
struct Syntax
{
    std::string_view fileStart;
    std::string_view fieldStart;
    std::string_view fieldEnd;
    std::string_view listStart;
    std::string_view lineStart;
    std::string_view listEnd;
    std::string_view separator;
    std::string_view fileEnd;
};

constexpr Syntax kYaml = {"%YAML:1.0\n---\n@:", "\n   @:", "", "", "\n      - ", "", "", "\n"};
constexpr Syntax kXml = {"<?xml version=\"1.0\"?>\n<opencv_storage>\n<@>",
                         "\n  <@>",
                         "</@>",
                         "",
                         "\n    ",
                         "",
                         "",
                         "\n</@>\n</opencv_storage>\n"};
constexpr Syntax kJson = {"{\n    \"@\": {", "\n        \"@\":", "",  " [",
                          "\n            ",  "\n        ]",      ",", "\n    }\n}\n"};

/// Gathers text into large pieces for a file, and may gzip them on the way.
class TextFile
{
public:
    TextFile(const std::string& path, face::detail::SaveMode mode, bool compress)
        : file_(path, mode), compress_(compress)
    {
        // Models hold few repeats but runs, so zlib's run-length mode is both the fastest and the smallest.
        if (compress)
            CV_Assert(deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kGzipWindowBits,
                                   kZlibMemoryLevel, Z_RLE) == Z_OK);
    }

    ~TextFile() { deflateEnd(&stream_); }

    void write(std::string_view text)
    {
        pending_ += text;
        if (pending_.size() >= kPieceBytes)
            flush(Z_NO_FLUSH);
    }

    void commit()
    {
        flush(Z_FINISH);
        file_.commit();
    }

private:
    static constexpr int kGzipWindowBits = MAX_WBITS + 16;
    static constexpr int kZlibMemoryLevel = 8;
    static constexpr uInt kPieceBytes = 1 << 17;

    void flush(int ending)
    {
        if (compress_)
            writeCompressed(ending);
        else
            file_.write(pending_.data(), pending_.size());
        pending_.clear();
    }

    void writeCompressed(int ending)
    {
        AutoBuffer<Bytef> packed(kPieceBytes);
        stream_.next_in = reinterpret_cast<Bytef*>(pending_.data());
        stream_.avail_in = static_cast<uInt>(pending_.size());
        do
        {
            stream_.next_out = packed.data();
            stream_.avail_out = kPieceBytes;
            deflate(&stream_, ending);
            file_.write(packed.data(), kPieceBytes - stream_.avail_out);
        } while (stream_.avail_out == 0);
    }

    face::detail::AtomicFile file_;
    bool compress_;
    z_stream stream_{};
    std::string pending_;
};

/// Writes the text itself, because FileStorage reports no failed write and may alter a file's name.
class TextWriter : public FieldWriter
{
public:
    TextWriter(TextFile& file, const Syntax& syntax, std::string node)
        : file_(file), syntax_(syntax), node_(std::move(node))
    {
        putPattern(syntax_.fileStart, node_);
    }

    void putInt(const char* name, int value) override { putField(name, std::to_string(value)); }
    void putWord(const char* name, const std::string& value) override { putField(name, '"' + value + '"'); }

    void beginList(const char* name) override
    {
        beginItem(syntax_.fieldStart, name);
        file_.write(syntax_.listStart);
        list_ = name;
        isFirst_ = true;
    }

    void putLine(std::string_view line) override
    {
        beginItem(syntax_.lineStart, list_);
        file_.write("\"");
        file_.write(line);
        file_.write("\"");
    }

    void endList() override
    {
        file_.write(syntax_.listEnd);
        putPattern(syntax_.fieldEnd, list_);
    }

    void finish() { putPattern(syntax_.fileEnd, node_); }

private:
    void putField(const char* name, const std::string& value)
    {
        beginItem(syntax_.fieldStart, name);
        file_.write(syntax_.fieldEnd.empty() ? " " + value : value);
        putPattern(syntax_.fieldEnd, name);
    }

    void beginItem(std::string_view pattern, std::string_view name)
    {
        if (!isFirst_)
            file_.write(syntax_.separator);
        isFirst_ = false;
        putPattern(pattern, name);
    }

    void putPattern(std::string_view pattern, std::string_view name)
    {
        const size_t mark = pattern.find('@');
        file_.write(pattern.substr(0, mark));
        if (mark != std::string_view::npos)
        {
            file_.write(name);
            file_.write(pattern.substr(mark + 1));
        }
    }

    TextFile& file_;
    const Syntax& syntax_;
    std::string node_;
    std::string list_;
    bool isFirst_ = true;
};

bool removeSuffix(std::string& text, std::string_view suffix)
{
    if (text.size() < suffix.size() || text.compare(text.size() - suffix.size(), suffix.size(), suffix) != 0)
        return false;
    text.resize(text.size() - suffix.size());
    return true;
}

std::string toPath(std::string filename)
{
    removeSuffix(filename, "?base64");
    if (filename.empty() || filename.find('\0') != std::string::npos)
        CV_Error(Error::StsError, "The model's file name is empty or holds a null character");
    return filename;
}

/// Runs a reader on the file, and puts the file's name before any complaint.
template <typename Reader>
auto scan(const std::string& filename, const Reader& reader)
{
    const std::string path = toPath(filename);
    try
    {
        TextScanner scanner(path);
        return reader(scanner);
    }
    catch (const Exception& error)
    {
        refuseModelFile(static_cast<Error::Code>(error.code), filename, error.err);
    }
}

} // namespace

void writeModelFile(const std::string& filename, const std::string& algorithm, const Record& record,
                    face::detail::SaveMode mode)
{
    const std::string path = toPath(filename);
    std::string name = toLowerCase(path);
    TextFile file(path, mode, removeSuffix(name, ".gz"));
    const Syntax& syntax = removeSuffix(name, ".xml") ? kXml : removeSuffix(name, ".json") ? kJson : kYaml;
    TextWriter writer(file, syntax, topNodeName(algorithm));
    writeEnvelope(writer, algorithm, record);
    writer.finish();
    file.commit();
}

Record readModelFile(const std::string& filename, const std::string& algorithm)
{
    return scan(filename, [&](TextScanner& scanner) {
        Record record = readEnvelope(scanner, algorithm);
        scanner.checkRest();
        return record;
    });
}

std::string readModelAlgorithm(const std::string& filename)
{
    return scan(filename, readEnvelopeAlgorithm);
}

void refuseModelFile(Error::Code code, const std::string& filename, const std::string& reason)
{
    CV_Error(code, "Cannot read '" + filename + "': " + reason);
}

} // namespace cv::xface
