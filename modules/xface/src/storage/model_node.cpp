// This file is part of xface. It is subject to the license terms in the LICENSE file found in the
// top-level directory of this distribution.

#include "model_node.hpp"

#include "envelope.hpp"

namespace cv::xface {
namespace {

/// The longest string that FileStorage writes.
constexpr uint64_t kMaxStringLength = 4096;

class NodeWriter : public FieldWriter
{
public:
    explicit NodeWriter(FileStorage& storage) : storage_(storage) {}

    void putInt(const char* name, int value) override { storage_ << name << value; }
    void putWord(const char* name, const std::string& value) override { storage_ << name << value; }
    void beginList(const char* name) override { storage_ << name << "["; }
    void putLine(std::string_view line) override { storage_ << std::string(line); }
    void endList() override { storage_ << "]"; }

private:
    FileStorage& storage_;
};

class NodeReader : public FieldReader
{
public:
    explicit NodeReader(const FileNode& node) : node_(node) {}

    std::string getWord(const char* name) override
    {
        const FileNode value = field(name);
        return value.isInt() ? std::to_string(static_cast<int>(value)) : value.string();
    }

    // XML reads a list of one line back as a string, which iterates in the same way.
    uint64_t beginList(const char* name) override
    {
        const FileNode list = field(name);
        next_ = list.begin();
        return list.size() * kMaxStringLength;
    }

    std::string_view getLine() override
    {
        line_ = next_.remaining() > 0 ? (*next_++).string() : std::string();
        return line_;
    }

    std::string nodeName() const override { return node_.isNamed() ? node_.name() : std::string(); }

private:
    FileNode field(const char* name) const { return node_.isMap() ? node_[name] : FileNode(); }

    FileNode node_;
    FileNodeIterator next_;
    std::string line_;
};

} // namespace

void writeModelNode(FileStorage& storage, const std::string& algorithm, const Record& record)
{
    if (!storage.isOpened())
        CV_Error(Error::StsError, "The FileStorage is not open for writing");
    NodeWriter writer(storage);
    writeEnvelope(writer, algorithm, record);
}

Record readModelNode(const FileNode& node, const std::string& algorithm)
{
    // The root of a saved file stands for the model in it.
    const FileNode inner = node.isMap() ? node[topNodeName(algorithm)] : FileNode();
    NodeReader reader(inner.isMap() ? inner : node);
    return readEnvelope(reader, algorithm);
}

} // namespace cv::xface
