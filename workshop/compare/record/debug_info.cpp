#include "workshop/compare/record/debug_info.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/MemoryBuffer.h>

namespace hiplab::compare {
namespace {

namespace dwarf = llvm::dwarf;
using Die = llvm::DWARFDie;
using Fields = std::vector<Field>;

constexpr std::size_t kMostFields = 4096;

Size numberOf(Die die, dwarf::Attribute attribute) {
  return dwarf::toUnsigned(die.find(attribute), 0);
}

std::string nameOf(Die die) { return die && die.getShortName() ? die.getShortName() : ""; }

/// The type of a variable, member or pointer, without typedefs and qualifiers. Invalid for void.
Die typeOf(Die die) {
  const auto attribute = die.findRecursively(dwarf::DW_AT_type);
  if (!attribute) return {};
  const Die type = die.getAttributeValueAsReferencedDie(*attribute).resolveTypeUnitReference();
  const bool isAlias =
      type && llvm::is_contained(
                  {dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
                   dwarf::DW_TAG_restrict_type, dwarf::DW_TAG_atomic_type},
                  type.getTag());
  return isAlias ? typeOf(type) : type;
}

Die elementOf(Die type) {
  return type && type.getTag() == dwarf::DW_TAG_array_type ? elementOf(typeOf(type)) : type;
}

Size sizeOf(Die type) { return type ? type.getTypeSize(8).value_or(0) : 0; }

Fields unknown(Size bytes) { return {{Scalar::Unknown, 1, bytes}}; }

Fields scalarFields(Die type) {
  const Size bytes = sizeOf(type);
  const Size encoding = numberOf(type, dwarf::DW_AT_encoding);
  if (encoding == dwarf::DW_ATE_float || encoding == dwarf::DW_ATE_complex_float) {
    const Size count = encoding == dwarf::DW_ATE_float ? 1 : 2;
    if (bytes == 4 * count) return {{Scalar::Float, 4, count}};
    return bytes == 8 * count ? Fields{{Scalar::Double, 8, count}} : unknown(bytes);
  }
  if (bytes > 8) return {{Scalar::Unsigned, 8, bytes / 8}};
  const bool isSigned = encoding == dwarf::DW_ATE_signed || encoding == dwarf::DW_ATE_signed_char;
  return {{isSigned ? Scalar::Signed : Scalar::Unsigned, bytes}};
}

class TypeReader {
 public:
  explicit TypeReader(Types& types) : types_(types) {}

  int add(Die type) {
    const int number = numberFor(type);
    // Pointers may lead in a circle, so what they point to is read afterwards.
    while (!unread_.empty()) {
      const auto [die, index] = unread_.back();
      unread_.pop_back();
      Type read = builtInType(nameOf(die));
      if (read.bytes == 0 && sizeOf(die) != 0) read = {nameOf(die), sizeOf(die), fieldsOf(die)};
      types_[index] = std::move(read);
    }
    return number;
  }

 private:
  int numberFor(Die type) {
    const auto [known, isNew] = numbers_.try_emplace(type ? type.getOffset() : 0, types_.size());
    if (isNew) {
      types_.emplace_back();
      unread_.emplace_back(type, known->second);
    }
    return known->second;
  }

  Fields fieldsOf(Die type) {
    if (sizeOf(type) == 0) return {};
    // The narrow floats are structures around an integer.
    if (Type known = builtInType(nameOf(type)); known.bytes == sizeOf(type)) return known.fields;
    switch (type.getTag()) {
      case dwarf::DW_TAG_base_type:
      case dwarf::DW_TAG_enumeration_type:
        return scalarFields(type);
      case dwarf::DW_TAG_pointer_type:
      case dwarf::DW_TAG_reference_type:
      case dwarf::DW_TAG_rvalue_reference_type:
        return {
            {.scalar = Scalar::Pointer, .bytes = 8, .pointee = numberFor(elementOf(typeOf(type)))}};
      case dwarf::DW_TAG_array_type:
        return arrayFields(elementOf(type), sizeOf(type));
      case dwarf::DW_TAG_structure_type:
      case dwarf::DW_TAG_class_type:
        return memberFields(type);
      case dwarf::DW_TAG_union_type:
        return unionFields(type);
      default:
        return unknown(sizeOf(type));
    }
  }

  Fields arrayFields(Die element, Size bytes) {
    const Size step = sizeOf(element);
    const Fields each = fieldsOf(element);
    if (each.empty()) return {};
    const auto isLikeFirst = [&](const Field& field) {
      return field.scalar == each[0].scalar && field.bytes == each[0].bytes;
    };
    Size covered = 0;
    for (const Field& field : each) covered += field.bytes * field.count;
    const bool isLong = bytes / step * each.size() > kMostFields;
    if (covered == step && (each.size() == 1 || (isLong && llvm::all_of(each, isLikeFirst))))
      return {{each[0].scalar, each[0].bytes, bytes / each[0].bytes, 0, "", each[0].pointee}};
    if (isLong) return unknown(bytes);
    Fields fields;
    for (Size i = 0; i < bytes / step; ++i)
      append(fields, each, i * step, '[' + std::to_string(i) + ']');
    return fields;
  }

  static void append(Fields& fields, const Fields& more, Size offset, const std::string& name) {
    for (Field field : more) {
      field.offset += offset;
      field.name.insert(0, name);
      fields.push_back(std::move(field));
    }
  }

  static bool isStored(Die member) {
    return (member.getTag() == dwarf::DW_TAG_member ||
            member.getTag() == dwarf::DW_TAG_inheritance) &&
           !member.find(dwarf::DW_AT_declaration);
  }

  Fields memberFields(Die structure) {
    Fields fields;
    for (const Die member : structure.children()) {
      if (!isStored(member)) continue;
      // The bits beside a bit-field may be padding.
      if (member.find(dwarf::DW_AT_bit_size)) return unknown(sizeOf(structure));
      append(fields, fieldsOf(typeOf(member)), numberOf(member, dwarf::DW_AT_data_member_location),
             nameOf(member).empty() ? "" : '.' + nameOf(member));
    }
    return fields.size() <= kMostFields ? fields : unknown(sizeOf(structure));
  }

  // It does not matter which member is in use if all of them hold the same kind of scalar.
  Fields unionFields(Die type) {
    Fields all;
    for (const Die member : type.children()) {
      if (isStored(member)) append(all, fieldsOf(typeOf(member)), 0, "");
    }
    const bool isUniform = llvm::all_of(all, [&](const Field& field) {
      return field.scalar == all[0].scalar && field.bytes == all[0].bytes;
    });
    if (all.empty() || !isUniform) return unknown(sizeOf(type));
    return {{all[0].scalar, all[0].bytes, sizeOf(type) / all[0].bytes}};
  }

  Types& types_;
  std::map<Size, int> numbers_;
  std::vector<std::pair<Die, int>> unread_;
};

void addParameters(Die parent, TypeReader& reader, std::vector<int>& parameters) {
  for (const Die child : parent.children()) {
    if (child.getTag() == dwarf::DW_TAG_formal_parameter)
      parameters.push_back(reader.add(typeOf(child)));
    if (child.getTag() == dwarf::DW_TAG_GNU_formal_parameter_pack)
      addParameters(child, reader, parameters);
  }
}

void findVariables(Die scope, const std::set<std::string>& names,
                   std::map<std::string, Die>& found) {
  for (const Die child : scope.children()) {
    if (child.getTag() == dwarf::DW_TAG_namespace) findVariables(child, names, found);
    if (child.getTag() == dwarf::DW_TAG_variable && names.contains(nameOf(child)))
      found.try_emplace(nameOf(child), elementOf(typeOf(child)));
  }
}

}  // namespace

struct DebugInfo::File {
  std::unique_ptr<llvm::MemoryBuffer> bytes;
  std::unique_ptr<llvm::object::ObjectFile> object;
  std::unique_ptr<llvm::DWARFContext> dwarf;
};

DebugInfo::DebugInfo(const std::string& path) : file_(std::make_unique<File>()) {
  auto bytes = llvm::MemoryBuffer::getFile(path, false, false);
  if (!bytes || !(*bytes)->getBuffer().starts_with("\177ELF")) return;
  file_->bytes = std::move(*bytes);
  auto object = llvm::expectedToOptional(
      llvm::object::ObjectFile::createELFObjectFile(file_->bytes->getMemBufferRef()));
  if (!object) return;
  file_->object = std::move(*object);
  if (!hasSection(".debug_info")) return;
  file_->dwarf = llvm::DWARFContext::create(*file_->object,
                                            llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                            nullptr, "", llvm::consumeError, llvm::consumeError);
}

DebugInfo::~DebugInfo() = default;

bool DebugInfo::hasSection(std::string_view name) const {
  return file_->object && llvm::any_of(file_->object->sections(), [&](const auto& section) {
           return llvm::expectedToOptional(section.getName()) == llvm::StringRef(name);
         });
}

const std::map<Size, std::string_view>& DebugInfo::functions() {
  if (!file_->object || !functions_.empty()) return functions_;
  for (const llvm::object::SymbolRef symbol : file_->object->symbols()) {
    const auto name = llvm::expectedToOptional(symbol.getName());
    const auto address = llvm::expectedToOptional(symbol.getAddress());
    if (name && address &&
        llvm::expectedToOptional(symbol.getType()) == llvm::object::SymbolRef::ST_Function)
      functions_.try_emplace(*address, *name);
  }
  return functions_;
}

std::vector<DebugInfo::Call> DebugInfo::callsAt(Size address) {
  if (!file_->dwarf) return {};
  const llvm::DIInliningInfo frames = file_->dwarf->getInliningInfoForAddress(
      {address},
      {llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, llvm::DINameKind::ShortName});
  std::vector<Call> calls;
  for (unsigned i = 0; i < frames.getNumberOfFrames(); ++i) {
    const llvm::DILineInfo& frame = frames.getFrame(i);
    calls.push_back(
        {frame.FunctionName.substr(0, frame.FunctionName.find('<')), frame.FileName, frame.Line});
  }
  return calls;
}

std::vector<int> DebugInfo::parametersOf(Size function, Types& types) {
  if (!file_->dwarf) return {};
  Die die = file_->dwarf->getDIEsForAddress(function).FunctionDIE;
  while (die && die.getTag() != dwarf::DW_TAG_subprogram) die = die.getParent();
  if (!die) return {};
  if (const Die origin = die.getAttributeValueAsReferencedDie(dwarf::DW_AT_abstract_origin))
    die = origin;
  TypeReader reader(types);
  std::vector<int> parameters;
  addParameters(die, reader, parameters);
  return parameters;
}

std::map<std::string, int> DebugInfo::elementsOf(const std::set<std::string>& variables,
                                                 Types& types) {
  if (!file_->dwarf || variables.empty()) return {};
  std::map<std::string, Die> found;
  for (const auto& unit : file_->dwarf->compile_units())
    findVariables(unit->getUnitDIE(false), variables, found);
  TypeReader reader(types);
  std::map<std::string, int> elements;
  for (const auto& [name, type] : found) elements[name] = reader.add(type);
  return elements;
}

}  // namespace hiplab::compare
